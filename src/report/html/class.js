const table = document.getElementById("submissions");
const headers = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

// A cell sorts by its number if it has one. Those without a score stay together, below zero.
function compare(a, b) {
  return "value" in a.dataset ? a.dataset.value - b.dataset.value : collator.compare(a.textContent.trim(), b.textContent.trim());
}

headers.forEach((header, column) => header.addEventListener("click", () => {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  headers.forEach(other => other.removeAttribute("aria-sort"));
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  table.tBodies[0].append(...[...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
}));

// Case and accents do not count, so that a name is found from any keyboard.
const folded = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i");
const texts = rows.map(row => folded([...row.querySelectorAll("[data-search]")].map(cell => cell.textContent).join(" ")));
const search = document.getElementById("search");

search.addEventListener("input", () => {
  const words = folded(search.value).split(/\s+/);
  rows.forEach((row, index) => row.hidden = !words.every(word => texts[index].includes(word)));
  const shown = rows.filter(row => !row.hidden).length;
  document.getElementById("shown").textContent = shown < rows.length ? `${shown} of ${rows.length}` : "";
});
