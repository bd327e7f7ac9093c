// What a comparison found: in the heading, beside each function, and above its code.

const changeKey = (file, symbol) => JSON.stringify([file, symbol]);
const changes = new Map(report.comparison?.functions.map((change) => [changeKey(change.file, change.symbol), change]));
const changeOf = (entry) => changes.get(changeKey(entry.file.name, entry.symbol));
const TONES = { dearer: ".bad", tolerated: ".warn", cheaper: ".good" };
const tone = (verdict) => TONES[verdict] ?? ".faint";
const REASONS = {
  "lost-vectorization": "lost vectorization",
  "lost-lanes": "lost lanes",
  vectorized: "gained vectorization",
  "gained-lanes": "gained lanes",
  "new-loop": "more loops than before",
  "removed-loop": "fewer loops than before",
  "set-up": "set-up code is not counted",
};

/** Changed functions by the size of their change, then added ones, then the rest. */
function byChange(left, right) {
  const rank = ({ verdict, size }) => (verdict in TONES ? [0, size] : verdict === "added" ? [1, size] : [2, 0]);
  const [[leftRank, leftSize], [rightRank, rightSize]] = [left, right].map((entry) => rank(changeOf(entry)));
  return leftRank - rightRank || rightSize - leftSize;
}

const signed = (number) => `${number < 0 ? "−" : "+"}${decimal(Math.abs(number))}`;
const figureText = (figure) => `${decimal(figure.cost)} ${uncounted(figure)}`.trim();

/** The change of the part that decides a function's verdict. */
function delta(change, column) {
  if (!(change.verdict in TONES)) return element("span.faint", change.verdict === "unchanged" ? "same" : change.verdict);
  const [part] = change.parts;
  const difference = part.after[column].cost - part.before[column].cost;
  const text = uncounted(part.before[column]) === uncounted(part.after[column]) ? signed(difference) : change.verdict;
  return element(`b${tone(change.verdict)}`, text, part.per_element ? element("small", " /element") : null);
}

function showComparison() {
  const { against, functions, machines } = report.comparison;
  const verdicts = [...new Set(functions.map(({ verdict }) => verdict))];
  const counts = verdicts.map((verdict) => {
    const members = functions.filter((change) => change.verdict === verdict);
    const count = element(`b${tone(verdict)}`, `${members.length} ${verdict}`);
    return [" · ", verdict === "removed" ? withTitle(count, members.map(({ name }) => name).join("\n")) : count];
  });
  const warnings = machines.map(({ before, after }) => element("span.warn", ` · different CPUs: ${before} → ${after}`));
  byId("comparison").append(`Against ${against}`, ...counts.flat(), ...warnings);
  byId("comparison").hidden = false;
}

/** A table of the parts of a function that changed, each with the operations that moved most. */
function showChange(entry, column) {
  const fewShares = 4;
  const moved = changeOf(entry)?.parts.filter((part) => part.verdict !== "unchanged" || part.reason) ?? [];
  const arrow = (before, after) => `${before} → ${after}`;
  const rows = moved.flatMap((part) => {
    const steps = part.steps?.map((step) => (step ? amountText(step) : "unknown"));
    const stepText = steps && `${steps[0] === steps[1] ? steps[0] : arrow(...steps)} a trip`;
    const notes = [part.per_element && "per element", stepText, part.has_whole_loops && "with whole loops of constant length"].filter(Boolean).join(", ");
    const reason = part.reason ? element(`b${tone(part.verdict)}`, ` ${REASONS[part.reason]}`) : null;
    const figures = element(`b${tone(part.verdict)}`, arrow(figureText(part.before[column]), figureText(part.after[column])));
    const shares = part.verdict === "unchanged" ? [] : part.shares.filter(({ before, after }) => before[column] !== after[column]);
    return [
      figures,
      element("span", element("b", part.name), reason, element("span.faint", ` ${notes}`)),
      ...shares.slice(0, fewShares).flatMap(({ name, before, after }) => [
        element("span.faint", arrow(decimal(before[column]), decimal(after[column]))),
        element("code", name),
      ]),
    ];
  });
  byId("changes").replaceChildren(...rows);
  byId("changes").hidden = !rows.length;
}
