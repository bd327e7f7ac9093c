// What moved between releases: the tags of instructions, and each move's two calculations.

const hasMoves = (entry) => entry.blocks.some((block) => block.instructions.some(({ moves }) => moves));
const showsOnlyMoved = () => byId("moved").checked;
const releasesText = ({ from, to }) => (from + 1 === to ? `${to}` : `${from + 1}–${to}`);

function moveTag({ moves }) {
  return moves && [element("span.tag", `in ${[...new Set(moves.map(releasesText))].join(", ")}`), " "];
}

function moveSection(move) {
  const side = (release, cost, index) => {
    const step = report.steps[move.steps?.[index]];
    const heading = element("h3", element("span.grow", `LLVM ${release}`), element(typeof cost === "number" ? "b" : "b.bad", cost));
    return element("div", heading, step && reasons(step), step && arithmetic(step));
  };
  const machine = report.columns[move.column].label.replace(/^LLVM \d+ ?/, "");
  return element("section",
    element("h2", [`Moved in LLVM ${releasesText(move)}`, machine].filter(Boolean).join(" · ")),
    element("div.sides", side(move.from, move.before, 0), side(move.to, move.after, 1)));
}

function offerMoves(entries) {
  document.body.classList.add("traced");
  byId("moved").parentElement.hidden = false;
  byId("moved").checked = entries.some(hasMoves);
  byId("moved").disabled = !byId("moved").checked;
}
