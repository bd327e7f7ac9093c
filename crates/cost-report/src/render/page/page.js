// The lists of functions, of loops and blocks, and of instructions, and what ties them together.

const DEEPEST_DRAWN = 6;
const entries = report.files.flatMap((file) => file.functions.map((each) => Object.assign(each, { file })));
for (const entry of entries) entry.fileName = entry.file.name;
label(entries);
const narrow = matchMedia("(max-width: 700px)");
/** On a phone an instruction gets two lines. */
const codeRowHeight = () => (narrow.matches ? 38 : 22);

/** `column` ranks the lists. `rows` has the chosen function's blocks and instructions, in order. */
const view = { column: 0, entry: null, rows: [], row: null, dearest: [], depth: 0 };

const functions = new LazyList(byId("functions"), entries.some(({ detail }) => detail) ? 40 : 28, functionRow);
const outline = new LazyList(byId("outline"), 40, partRow);
const code = new LazyList(byId("code"), codeRowHeight(), (row) => (row.instruction ? instructionRow(row) : blockRow(row)));

const ranked = (items) => items.toSorted((left, right) => dearer(left.totals[view.column], right.totals[view.column]));
const inOrder = (entries) => (report.comparison ? ranked(entries).sort(byChange) : ranked(entries));

function navigationRow({ label, detail }, figure, share) {
  const bar = element("span.bar");
  bar.style.width = `calc((100% - 28px) * ${Math.min(1, share || 0)})`;
  return element("div.row", element("span.grow.name", element("span", label), detail ? element("small.faint", detail) : null), figure, bar);
}

function totalFigure(item, items) {
  const total = item.totals[view.column];
  return [element(uncounted(total) ? "span.bad" : "span.faint", totalText(total)), total.cost / items[0].totals[view.column].cost];
}

function functionRow(entry) {
  const change = changeOf(entry);
  const figure = change ? [delta(change, view.column), change.size / changeOf(functions.items[0]).size] : totalFigure(entry, functions.items);
  return withTitle(navigationRow(entry, ...figure), `${entry.name}\n${entry.file.name}`);
}

function partRow(part) {
  return withTitle(navigationRow(part, ...totalFigure(part, outline.items)), [part.label, part.detail].filter(Boolean).join("\n"));
}

const roleText = ({ role, width }) => ({ main: width ? "main vector loop" : "loop", epilogue: "vector epilogue", remainder: "scalar remainder" })[role];
const perElementText = (loop) => `${decimal(loop.per_element[view.column])} ${loop.step ? "per element" : "per trip, step unknown"}`;

function blockRow({ block, depth, heads }) {
  const cell = (total) => (uncounted(total) ? element("span.cost.bad", `${total.cost}+`) : element("span.cost", total.cost));
  const cells = block.totals.map((total) => withTitle(cell(total), totalText(total)));
  const lacking = uncounted(block.totals[view.column]);
  const tags = heads ? [perElementText(heads), [roleText(heads), heads.width && lanesText(heads.width)].filter(Boolean).join(" · ")] : [];
  const text = element("span.text.grow", `${block.name}:`, tags.flatMap((tag) => [" ", element("span.tag", tag)]), lacking ? element("span.tag.bad", lacking) : null);
  return element("div.row.block", element("span.number"), cells, loopBars(depth), text);
}

function instructionRow({ instruction, depth }) {
  const shade = (column, cost) => (typeof cost === "number" ? Math.max(0, cost) / view.dearest[column] : 0);
  const cells = instruction.costs.map((cost, column) => {
    const cell = element(`span.cost${cost === 0 ? ".zero" : typeof cost === "number" ? "" : ".invalid"}`, cost);
    if (cost > 0) cell.style.setProperty("--shade", `${80 * shade(column, cost) ** 0.75}%`);
    return cell;
  });
  const source = instruction.inlined ?? instruction.source;
  const place = source && withTitle(element("span.source", withoutFolders(sourceText(source))), [sourceText(source), lineText(view.entry, source)].filter(Boolean).join("\n"));
  const row = element("div.row", element("span.number", instruction.line), cells, loopBars(depth), element("span.text.grow", moveTag(instruction), highlighted(instruction.text)), place);
  row.style.setProperty("--tint", 0.2 * shade(view.column, instruction.costs[view.column]));
  return row;
}

function loopBars(depth) {
  const bars = element("span.loops");
  const width = (levels) => 6 * Math.min(levels, DEEPEST_DRAWN);
  Object.assign(bars.style, { width: `${width(depth)}px`, marginRight: `${width(view.depth) - width(depth)}px` });
  return bars;
}

function rowsOf(entry) {
  const depths = [];
  for (let index = entry.loops.length - 1; index >= 0; index--) {
    depths[index] = 1 + (depths[entry.loops[index].parent] ?? 0);
  }
  return entry.blocks.flatMap((block, index) => {
    const depth = depths[block.loop] ?? 0;
    const loop = entry.loops[block.loop];
    const instructions = block.instructions.map((instruction) => ({ instruction, block, depth, totals: instruction.costs.map(totalOf) }));
    return [{ block, depth, heads: loop?.header === index ? loop : null }, ...instructions];
  });
}

/** Each column's dearest instruction, which gets the full shade. Columns of one kind share a scale. */
function shadingScale(instructions) {
  const own = report.columns.map((_, column) => greatest(instructions.map((row) => row.totals[column].cost)));
  const lightest = 4;
  return report.columns.map(({ kind }) => greatest([lightest, ...own.filter((_, column) => report.columns[column].kind === kind)]));
}

function chooseFunction(entry, line) {
  const rows = rowsOf(entry);
  const instructions = rows.filter((row) => row.instruction);
  Object.assign(view, { entry, rows, dearest: shadingScale(instructions), depth: greatest(rows.map((row) => row.depth)) });
  const place = entry.source ? sourceText(entry.source) : `${entry.file.name}:${entry.line}`;
  const facts = [withoutFolders(place), counted(instructions.length, "instruction"), counted(entry.blocks.length, "block"), counted(entry.loops.length, "loop")];
  withTitle(byId("name"), entry.symbol).textContent = entry.name;
  withTitle(byId("facts"), place).textContent = facts.join(" · ");
  functions.mark(entry);
  showFunction();
  chooseRow(instructions.find((row) => row.instruction.line === line) ?? ranked(atIssue(instructions))[0]);
  code.centre(view.row);
}

/** The instructions that moved, those of the loops whose change decides the verdict, or else those of main loops. */
function atIssue(rows) {
  const moved = rows.filter((row) => row.instruction.moves);
  if (moved.length) return moved;
  const { loops } = view.entry;
  const deciding = changeOf(view.entry)?.parts[0];
  const isChanged = ({ block }) => (deciding.per_element ? deciding.loops.includes(block.loop) : block.loop === null);
  const chosen = rows.filter(deciding?.verdict in TONES ? isChanged : ({ block }) => loops[block.loop]?.role === "main");
  return chosen.length ? chosen : rows;
}

/** A phone shows one panel at a time. */
function showPane(name) {
  document.body.dataset.pane = name;
  for (const button of byId("panes").children) button.setAttribute("aria-pressed", button.dataset.pane === name);
  if (name === "code") code.mark(view.row);
  if (name === "functions") functions.mark(view.entry);
}

function showFunction() {
  const { entry, rows } = view;
  byId("columns").replaceChildren(element("span.number"), ...report.columns.map(columnHeading));
  const blocks = rows.filter((row) => !row.instruction);
  const loops = entry.loops.map((loop) => ({ label: `${roleText(loop)} %${entry.blocks[loop.header].name}`, detail: perElementText(loop), totals: loop.totals, row: blocks[loop.header] }));
  // A loop of one block stands for that block too.
  const isWholeLoop = ({ heads, block }) => heads && heads.totals.every((total, column) => !dearer(total, block.totals[column]));
  const others = blocks.filter((row) => !isWholeLoop(row)).map((row) => ({ label: `%${row.block.name}`, totals: row.block.totals, row }));
  showChange(entry, view.column);
  outline.show(ranked([...loops, ...others]));
  showCode();
}

function showCode() {
  const rows = showsOnlyMoved() ? view.rows.filter((row) => (row.instruction ? row.instruction.moves : row.block.instructions.some(({ moves }) => moves))) : view.rows;
  code.show(byId("ranked").checked ? ranked(rows.filter((row) => row.instruction)) : rows);
}

function columnHeading(column, index) {
  const total = view.entry.totals[index];
  const before = changeOf(view.entry)?.before?.[index];
  // A static sum is no verdict, so it gets no colour.
  const was = before && dearer(before, total) ? withTitle(element("small.faint", `was ${before.cost}${uncounted(before) && "+"}`), totalText(before)) : null;
  const button = element("button.cost", element("span.faint", column.label), element("b", total.cost.toLocaleString("en")), element("small.bad", uncounted(total)), was);
  button.setAttribute("aria-pressed", index === view.column);
  button.addEventListener("click", () => {
    view.column = index;
    showFunctions();
    showFunction();
    code.mark(view.row);
  });
  return withTitle(button, `Rank by ${column.label}${column.alike ? `, which also stands for ${column.alike.join(", ")}` : ""}`);
}

function chooseRow(row) {
  view.row = row.instruction ? row : view.rows[view.rows.indexOf(row) + 1];
  code.mark(view.row);
  explain(view.entry, view.row);
  history.replaceState(null, "", `#${entries.indexOf(view.entry)}:${view.row.instruction.line}`);
}

function choosePart(part) {
  showPane("code");
  outline.mark(part);
  byId("ranked").checked = false;
  if (!part.row.block.instructions.some(({ moves }) => moves)) byId("moved").checked = false;
  showCode();
  code.scrollTo(part.row);
  chooseRow(part.row);
}

const listed = () => (showsOnlyMoved() ? entries.filter(hasMoves) : entries);

function showFunctions() {
  const wanted = byId("filter").value.toLowerCase();
  functions.show(inOrder(listed().filter(({ name, symbol }) => `${name}\n${symbol}`.toLowerCase().includes(wanted))));
}

function showSetting() {
  const distinct = (values) => [...new Set(values)].filter(Boolean).join(", ");
  const { files, subtargets, columns } = report;
  const name = files.length === 1 ? files[0].name : counted(files.length, "file");
  const rows = distinct(subtargets.map(({ costs }) => costs));
  const parts = [
    distinct(subtargets.map(({ triple }) => triple?.value ?? "no target")),
    distinct(subtargets.map(({ llvm }) => `LLVM ${llvm}`)),
    distinct(columns.map(({ kind }) => kind)),
    rows && `rows of ${rows}`,
    distinct(subtargets.map(({ opt }) => opt && `from ${opt}`)),
  ];
  document.title = `${name} · costlit`;
  byId("setting").append(element("b", name), element("span.faint", parts.filter(Boolean).map((part) => ` · ${part}`)));
  const longestWord = greatest(columns.flatMap(({ label }) => label.split(" ").map((word) => word.length)));
  const longestTotal = greatest(entries.flatMap(({ totals }) => totals.map(({ cost }) => cost))).toLocaleString("en").length;
  document.body.style.setProperty("--column", `${16 + Math.max(52, 7.2 * longestWord, 11 * longestTotal)}px`);
  document.body.style.setProperty("--columns", columns.length);
  byId("filter").placeholder = `Filter ${counted(entries.length, "function")}`;
}

/** The address ends in a function's position and a line of the IR, so that a view can be shared. */
function followAddress() {
  const [position, line] = location.hash.slice(1).split(":").map((number) => parseInt(number, 10));
  const entry = entries[position] ?? inOrder(listed())[0];
  if (entry) chooseFunction(entry, line);
  else byId("name").textContent = "No function is defined here";
}

functions.onChoice((entry) => {
  showPane("code");
  chooseFunction(entry);
});
outline.onChoice(choosePart);
code.onChoice((row) => {
  if (narrow.matches) showPane("explanation");
  chooseRow(row);
}, (row) => row.instruction);
for (const button of byId("panes").children) button.addEventListener("click", () => showPane(button.dataset.pane));
narrow.addEventListener("change", () => {
  code.rowHeight = codeRowHeight();
  code.show(code.items);
  code.mark(view.row);
});
byId("filter").addEventListener("input", showFunctions);
byId("ranked").addEventListener("change", () => view.entry && showFunction());
byId("moved").addEventListener("change", () => {
  showFunctions();
  chooseFunction(showsOnlyMoved() && !hasMoves(view.entry) ? functions.items[0] ?? view.entry : view.entry);
});
addEventListener("hashchange", followAddress);
showSetting();
if (report.comparison) showComparison();
if (report.traced_releases) offerMoves(entries);
showFunctions();
followAddress();
showPane("code");
