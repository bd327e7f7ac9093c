// The panel that shows one instruction's calculation for each column.

const lineText = (entry, source) => entry.file.source_text[source.file]?.[source.line];

function explain(entry, { instruction, block }) {
  const { lanes, source, inlined } = instruction;
  const place = [withoutFolders(`${entry.file.name}:${instruction.line}`), lanes && lanesText(lanes)];
  const origin = (words, source) => source && element("div.origin",
    withTitle(element("p.faint", `${words} ${withoutFolders(sourceText(source))}`), sourceText(source)),
    lineText(entry, source) && element("code", lineText(entry, source)));
  const loop = entry.loops[entry.loops[block.loop]?.main];
  const remarks = [...(loop?.remarks ?? []), ...(entry.remarks ?? [])].map(({ kind, text }) =>
    element(kind === "passed" ? "p.good" : "p.warn", text));
  const context = [origin("from", source), origin("inlined from", inlined), remarks.length && element("section", element("h3", "The vectorizer’s remarks"), remarks)];
  byId("explanation").replaceChildren(
    element("h2", "Why it costs that"),
    element("code", highlighted(instruction.text)),
    element("p.faint", place.filter(Boolean).join(" · ")),
    ...context.filter(Boolean),
    ...(instruction.moves ?? []).map(moveSection),
    ...report.columns.map((column, index) => {
      const cost = instruction.costs[index];
      const step = report.steps[instruction.steps?.[index]];
      const heading = element("h3", element("span.grow", column.label), perLane(cost, lanes), element(typeof cost === "number" ? "b" : "b.bad", cost));
      return element("section", heading, step && reasons(step), step && arithmetic(step), machine(report.subtargets[entry.subtargets[index]]));
    }),
  );
}

function perLane(cost, lanes) {
  if (!(cost > 0) || !lanes || lanes.scalable || lanes.count < 2) return null;
  return element("span.faint", `${+(cost / lanes.count).toFixed(2)} a lane`);
}

/** The questions and rules of a step, and the row that priced it. */
function reasons({ labels, row, terms }) {
  const lines = labels.map((label) => element("p", label));
  if (row) {
    const builtIn = row.file.endsWith(".facts") ? "number " : "row ";
    lines.push(element("p", row.built_in ? builtIn : "your row ", element("span.cell", row.text)));
    const folders = `${row.file}:${row.line}`.split(/(?<=\/)/);
    lines.push(element("p.place", folders.flatMap((folder) => [folder, element("wbr")])));
  }
  if (!lines.length) lines.push(element("p.faint", terms ? "made of" : "by rule"));
  return lines;
}

function arithmetic({ terms }) {
  return terms && element("div.terms", terms.flatMap((term, index) => {
    const step = report.steps[term.step];
    const amount = `${index ? "+" : "="} ${term.count === 1 ? "" : `${term.count} × `}${step.cost}`;
    return [element("div.term", element("b", amount), element("div", reasons(step))), arithmetic(step)];
  }));
}

/** The CPU, the vector width and the features, each with where it came from. */
function machine(subtarget) {
  const { triple, cpu, tune_cpu: tuning, vector_bits: bits, features } = subtarget;
  if (subtarget.opt) return element("p.faint", `From ${subtarget.opt}, which gives no explanations.`);
  if (!cpu) return element("details", element("summary", "No target"), element("p", "These costs fit no real machine. Name one with --target."));
  const fact = (text, origin) => element("p", element("b", text), ` (${origin})`);
  const width = bits.value ? `${bits.value}-bit vectors` : "no vectors";
  const switches = ({ on, off }) => [...on.map((name) => `+${name}`), ...off.map((name) => `-${name}`)].join(" ");
  return element("details",
    element("summary", `${cpu.value || "no CPU"} (${cpu.origin}), ${width}`),
    fact(`LLVM ${subtarget.llvm}, ${triple.value}`, triple.origin),
    fact(`tuned for ${tuning.value || "no CPU"}`, tuning.origin),
    fact(width, bits.origin),
    features.map((change) => fact(switches(change), change.origin)));
}
