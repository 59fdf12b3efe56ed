import type { Markup } from "../../../core/document.js";
import { cuesIn, headerOf } from "./headers.js";
import { HtmlReader } from "./html.js";
import { markdownIn } from "./markdown.js";

/**
 * All the markup of a text, in order. Text is mostly a fragment or a mixture, so no one format has the last word:
 * whatever starts first hides what starts inside it, as a script does a backtick, and a block of code a tag.
 */
export function findMarkup(text: string, opensDocument: boolean): Markup[] {
  const header = opensDocument ? headerOf(text) : [];
  const others = header.concat(cuesIn(text), markdownIn(text)).sort((a, b) => a.start - b.start);
  const html = new HtmlReader(text);
  const found: Markup[] = [];
  let [end, next] = [0, 0];
  const take = (markup: Markup | undefined): void => {
    if (!markup || markup.start < end) return;
    found.push(markup);
    end = markup.end;
  };
  for (const { index } of text.matchAll(/<[a-z/!?]|&[a-z#]/gi)) {
    while (others[next]?.start <= index) take(others[next++]);
    if (index >= end) take(html.markupAt(index));
  }
  while (next < others.length) take(others[next++]);
  return found;
}
