// Judges a result by its needle: a few words of the answer, which must stand in it in order.

/**
 * The words of a text in lower case, without link targets, and with a space around each.
 * @param {string} markdown
 * @returns {string}
 */
export function wordsOf(markdown) {
  const words =
    withoutTargets(markdown)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.join(" ")} `;
}

/** @type {(markdown: string) => string} */
export const withoutTargets = (markdown) => markdown.replace(/\]\([^)\s]*\)/g, " ");

/**
 * Whether a result has the question's needle or one of the other right answers. The frontmatter and
 * the notices do not count, since they may repeat the question.
 * @param {string} result
 * @param {{ needle: string, also?: { needle: string }[] }} question
 * @returns {boolean}
 */
export function hasAnswer(result, question) {
  const body = result.replace(/^---\n.*?\n---\n/s, "").replace(/^\[web(fetch|search):.*/gm, "");
  const words = wordsOf(body);
  return [question, ...(question.also ?? [])].some(({ needle }) => words.includes(wordsOf(needle)));
}
