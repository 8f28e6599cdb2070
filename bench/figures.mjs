/** @type {(values: number[]) => number} */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @type {(values: number[], share?: number) => number} */
export const quantile = (values, share = 0.5) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];

/**
 * @param {string} title
 * @param {(string | number)[][]} lines
 * @returns {void}
 */
export function printTable(title, lines) {
  const width = (/** @type {number} */ column) =>
    Math.max(...lines.map((line) => String(line[column]).length));
  const padded = lines.map((line) => line.map((cell, at) => String(cell).padEnd(width(at))));
  console.log(`\n${title}\n${padded.map((line) => line.join("  ").trimEnd()).join("\n")}`);
}
