// Short names for the list of functions, which stay different where the full names are.

/** The last two parts of a Rust or C++ path, without type arguments or parameters. */
function shortName(name) {
  // Rust's `<Type as Trait>::method` is known by its type.
  let bare = name.replace(/^<(.+?)(?: as .+)?>(?=::[^<>]*$)/, "$1");
  for (let before; before !== bare; ) [before, bare] = [bare, bare.replace(/(?<!operator)(<[^<>]*>|\([^()]*\))/g, "")];
  return bare.split("::").filter(Boolean).slice(-2).join("::").trim() || name;
}

/** Where a text starts to differ from another, moved back to the start of that word. */
function startOfDifference(text, other) {
  let common = 0;
  while (common < text.length && text[common] === other[common]) common++;
  const isInWord = (at) => /[A-Za-z0-9]/.test(text[at]);
  const longestStepBack = 8;
  let start = common;
  while (start > 0 && common - start < longestStepBack && isInWord(start - 1)) start--;
  return { common, start };
}

/**
 * Gives each item a `label`, and a `detail` if another's label looks the same in a narrow list.
 * The detail is the part of the name that differs, or else the file or a number.
 */
function label(items) {
  const shownLetters = 16;
  const groups = new Map();
  for (const item of items) {
    item.label = shortName(item.name);
    const start = item.label.slice(0, shownLetters);
    if (!groups.has(start)) groups.set(start, []);
    groups.get(start).push(item);
  }
  for (const group of [...groups.values()].filter((group) => group.length > 1)) {
    const byLabel = new Set(group.map((item) => item.label)).size === group.length;
    const text = (item) => `${byLabel ? item.label : item.name} in ${item.fileName}`;
    group.sort((left, right) => (text(left) < text(right) ? -1 : +(text(left) > text(right))));
    const seen = new Map();
    group.forEach((item, index) => {
      const neighbours = [group[index - 1], group[index + 1]].filter(Boolean);
      const [{ common, start }] = neighbours.map((other) => startOfDifference(text(item), text(other))).sort((left, right) => right.common - left.common);
      const own = (byLabel ? item.label : item.name).length;
      const detail = common === text(item).length ? "" : start < own ? `…${text(item).slice(start, own)}` : `in ${item.fileName.slice(Math.max(0, start - own - " in ".length))}`;
      const key = detail.slice(0, shownLetters);
      seen.set(key, (seen.get(key) ?? 0) + 1);
      item.detail = seen.get(key) > 1 || !detail ? `#${seen.get(key)} ${detail}` : detail;
    });
  }
}
