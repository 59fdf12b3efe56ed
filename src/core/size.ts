/** The words that are solved as one problem. Memory and the time between two reports of progress follow it. */
export const SHARD_WORDS = 50_000;

/** A longer document is cut, so that shards come out about equally large. */
export const PIECE_WORDS = SHARD_WORDS / 5;

/** Sizes are in letters: a word of English with its space takes about six. */
export const LETTERS_PER_WORD = 6;

/** Japanese and Chinese have no spaces, and a word takes a character and a half. */
export function lettersOf(code: number): number {
  return code >= 0x2e80 ? 4 : 1;
}

/** About how many words a text has. */
export function countWords(text: string): number {
  let letters = 0;
  for (let i = 0; i < text.length; i++) letters += lettersOf(text.charCodeAt(i));
  return Math.ceil(letters / LETTERS_PER_WORD);
}
