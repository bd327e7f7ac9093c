// The pieces that the page is built from. The report's text only ever becomes text nodes.

const report = JSON.parse(document.getElementById("report").textContent);
const byId = (id) => document.getElementById(id);

/** `kind` is a tag with its classes, such as "span.cost.zero". Absent children are skipped. */
function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.className = classes.join(" ");
  node.append(...children.flat().filter((child) => child !== null && child !== undefined));
  return node;
}

/** A list of rows of one height, of which only those in view are drawn. */
class LazyList {
  constructor(scroller, rowHeight, draw) {
    Object.assign(this, { scroller, rowHeight, draw, items: [], drawn: new Map(), chosen: null, sheet: element("div") });
    scroller.append(this.sheet);
    scroller.addEventListener("scroll", () => this.paint());
    new ResizeObserver(() => this.paint()).observe(scroller);
  }

  /** Calls `choose` for a row that is clicked or reached by the arrow keys. */
  onChoice(choose, canStop = () => true) {
    this.choose = choose;
    this.scroller.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      let index = this.items.indexOf(this.chosen) + step;
      while (this.items[index] && !canStop(this.items[index])) index += step;
      if (this.items[index]) choose(this.items[index]);
    });
  }

  show(items) {
    this.items = items;
    this.drawn.clear();
    this.sheet.replaceChildren();
    this.sheet.style.height = `${items.length * this.rowHeight}px`;
    this.scroller.scrollTop = 0;
    this.paint();
  }

  /** Marks an item. If it is out of view, it is brought to the nearest edge, or to the middle from afar. */
  mark(item) {
    this.chosen = item;
    const { scroller, rowHeight } = this;
    const top = this.items.indexOf(item) * rowHeight;
    const overhang = Math.min(0, top - scroller.scrollTop) + Math.max(0, top + rowHeight - scroller.scrollTop - scroller.clientHeight);
    if (top >= 0) {
      scroller.scrollTop = Math.abs(overhang) > 2 * rowHeight ? top - scroller.clientHeight / 2 : scroller.scrollTop + overhang;
    }
    this.paint();
  }

  centre(item) {
    this.scroller.scrollTop = this.items.indexOf(item) * this.rowHeight - this.scroller.clientHeight / 2;
  }

  scrollTo(item) {
    this.scroller.scrollTop = Math.max(0, this.items.indexOf(item)) * this.rowHeight;
  }

  paint() {
    const spare = 10;
    const first = Math.max(0, Math.floor(this.scroller.scrollTop / this.rowHeight) - spare);
    const count = Math.ceil(this.scroller.clientHeight / this.rowHeight) + 2 * spare;
    const indexes = this.items.slice(first, first + count).map((_, offset) => first + offset);
    const drawn = new Map(indexes.map((index) => [index, this.drawn.get(index) ?? this.place(index)]));
    this.drawn.forEach((row, index) => drawn.has(index) || row.remove());
    drawn.forEach((row, index) => row.classList.toggle("chosen", this.items[index] === this.chosen));
    this.drawn = drawn;
  }

  place(index) {
    const item = this.items[index];
    const row = this.draw(item);
    Object.assign(row.style, { top: `${index * this.rowHeight}px`, height: `${this.rowHeight}px` });
    row.addEventListener("click", () => this.choose(item));
    // Rows stay in order in the document, for copying and for screen readers.
    const next = [...this.drawn].find(([other]) => other > index);
    return this.sheet.insertBefore(row, next?.[1] ?? null);
  }
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const greatest = (numbers) => numbers.reduce((most, number) => Math.max(most, number), 0);
const lanesText = (lanes) => `${lanes.scalable ? "vscale × " : ""}${counted(lanes.count, "lane")}`;
const sourceText = (source) => `${source.file}:${source.line}${source.last_line ? `–${source.last_line}` : ""}`;

const withoutFolders = (place) => place.split(/[/\\]/).pop();

/** With two decimals, or three if it is small. */
const decimal = (number) => number.toLocaleString("en", { maximumFractionDigits: Math.abs(number) < 1 ? 3 : 2 });
const amountText = (amount) => `${amount.scalable ? "vscale × " : ""}${amount.count}`;

/** Sorts totals dearest first. One Invalid is dearer than any number. */
const dearer = (left, right) => right.invalid - left.invalid || right.unknown - left.unknown || right.cost - left.cost;

function totalOf(cost) {
  return { cost: typeof cost === "number" ? cost : 0, invalid: +(cost === "Invalid"), unknown: +(cost === "Unknown") };
}

/** What a total could not add, such as "+ 2 Invalid". */
function uncounted(total) {
  const counts = [[total.invalid, "Invalid"], [total.unknown, "Unknown"]];
  return counts.filter(([count]) => count).map(([count, what]) => `+ ${count} ${what}`).join(" ");
}

const totalText = (total) => `${total.cost.toLocaleString("en")} ${uncounted(total)}`.trim();

function withTitle(node, title) {
  node.title = title;
  return node;
}

/** An instruction, with its opcode, types and values told apart. */
function highlighted(text) {
  const [, result = "", opcode, rest] = text.match(/^(%(?:"[^"]*"|\S+) = )?((?:\w*tail )?\S*)(.*)$/s);
  const tokens = /([%@](?:"[^"]*"|[-\w.$]+)|<(?:vscale x )?\d+ x \w+>|\b(?:i\d+|half|bfloat|float|double|ptr|void)\b)/;
  const coloured = (part) => part.split(tokens).map((token, index) =>
    index % 2 ? element(/^[%@]/.test(token) ? "span.value" : "span.type", token) : token);
  const longest = 2000;
  const shown = rest.length > longest ? `${rest.slice(0, longest)}…` : rest;
  return [...coloured(result), element("span.opcode", opcode), ...coloured(shown)];
}
