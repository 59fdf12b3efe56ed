import { type BlockContext, type Line, parser, Strikethrough } from "@lezer/markdown";
import type { Markup, Span } from "../../../core/document.js";
import { READS_AS } from "../../../core/markup.js";

/** Some of the parser's work grows with the square of a paragraph's length, or of the depth of lists and quotations. */
const LONGEST_PARAGRAPH = 2000;
const DEEPEST = 32;

/** Plain text has rules and underlines of tildes, and a fragment may start inside a block: these fences open nothing. */
function opensNothing(context: BlockContext, line: Line, text: string): boolean {
  const fence = /^(?:`{3,}|~{3,})(?=\s*$)/.exec(line.text.slice(line.pos))?.[0];
  if (!fence) return false;
  const endsParagraph = context.peekLine().trim() === "";
  const followsText = /\S *\n$/.test(text.slice(Math.max(0, context.lineStart - 4), context.lineStart));
  return fence[0] === "`" ? endsParagraph && followsText : endsParagraph || fence.length > 4;
}

const BLOCKS = ["FencedCode", "Blockquote", "HorizontalRule", "BulletList", "OrderedList", "ATXHeading"];
const LEAVES = ["LinkReference", "SetextHeading"];
const INLINES = ["Escape", "InlineCode", "HTMLTag", "Emphasis", "Link", "Image", "LinkEnd"];
/** Indented text is more often prose than code, and HTML has its own reader. */
const common = parser.configure({ remove: ["IndentedCode", "HTMLBlock", "Entity", "HardBreak"] });
const inlineParser = common.configure([Strikethrough, { remove: [...BLOCKS, ...LEAVES] }]);
/** The text whose blocks are being parsed, of which the parser shows a hook only one line. */
let parsing = "";
const blockParser = common.configure({
  remove: INLINES,
  parseBlock: [
    {
      name: "Rule",
      before: "FencedCode",
      parse(context, line) {
        const isRule = opensNothing(context, line, parsing);
        if (!isRule && context.depth <= DEEPEST) return false;
        const { lineStart } = context;
        const element = context.elt(
          isRule ? "HorizontalRule" : "Paragraph",
          lineStart + line.pos,
          lineStart + line.text.length,
        );
        context.nextLine();
        context.addElement(element);
        return true;
      },
      endLeaf: (_context, _line, leaf) => leaf.content.length > LONGEST_PARAGRAPH,
    },
  ],
});

/** The text as the parser should see it, with the same offsets. */
function regularised(text: string): string {
  return (
    text
      .replace(/\r\n?/g, (end) => (end.length === 2 ? " \n" : "\n"))
      .replace(/^\ufeff/, " ")
      // A backtick may be an apostrophe: don`t.
      .replace(/`(?<=\p{L}`)(?<!`[^`\s]{1,80}`)(?=(?:[stdm]|re|ve|ll)\b)/giu, "'")
      // Or it opens a quotation that an apostrophe closes, where the next backtick ends no code: `so', ``or so''.
      .replace(/(?<![^\s([])``?(?!`)(?=[^`]{1,300}['’])(?![^`]{0,300}[^`\s([]`)/g, (mark) => "'".repeat(mark.length))
      // In chat, a fence is often closed at the end of the code's last line.
      .replace(/[^`\s>](?=``` *$)(?<=^[^`\n]+)/gm, "\n")
  );
}

function blocksIn(text: string): Markup[] {
  const markup: Markup[] = [];
  parsing = text;
  const tree = blockParser.parse(text);
  parsing = "";
  tree.iterate({
    enter({ name, from: start, to: end, node }) {
      if (name === "FencedCode") {
        const marks = node.getChildren("CodeMark");
        // An unclosed fence hides only its own line.
        const last = marks.length > 1 ? end : (node.getChild("CodeInfo") ?? marks[0]).to;
        markup.push({ start, end: last, text: READS_AS.paragraphBreak });
        return false;
      }
      const target = name === "LinkReference" ? node.getChild("URL") : null;
      // "[Ann]: hello" is a line of chat.
      const isReference = target && /[/#]|\.\w/.test(text.slice(target.from, target.to));
      const isUnderline = name === "HeaderMark" && text[start] !== "#" && end - start > 2;
      if (isReference || isUnderline || name === "HorizontalRule")
        markup.push({ start, end, text: READS_AS.paragraphBreak });
      else if (name === "QuoteMark") markup.push({ start, end, text: READS_AS.nothing });
      return true;
    },
  });
  return markup;
}

function addInlines(markup: Markup[], text: string, { start: offset, end }: Span): void {
  const paragraph = text.slice(offset, end);
  if (!/[*_`]|~~|\][([]|<\S+[:@]/.test(paragraph)) return;
  const add = (from: number, to: number, readsAs: string): unknown =>
    markup.push({ start: offset + from, end: offset + to, text: readsAs });
  inlineParser.parse(paragraph).iterate({
    enter({ name, from, to, node }) {
      if (name === "InlineCode" || name === "Autolink") add(from, to, READS_AS.object);
      else if (name === "StrikethroughMark") add(from, to, READS_AS.nothing);
      else if (name === "EmphasisMark") {
        // One asterisk inside a word is a product's, or a censor's.
        const isInside = /^[\p{L}\p{N}]\*[\p{L}\p{N}]$/u.test(paragraph.slice(from - 1, to + 1));
        if (!isInside) add(from, to, READS_AS.nothing);
      } else if (name === "Link" || name === "Image") {
        // Brackets without a target are punctuation: "[sic]".
        const [opening, closing] = node.getChildren("LinkMark");
        if (closing.to < to) {
          add(from, opening.to, READS_AS.nothing);
          add(closing.from, to, paragraph[to] === "[" ? READS_AS.space : READS_AS.nothing);
        }
      }
    },
  });
}

/** The paragraphs of a stretch of text. A long one is cut at a line's end, or else at a space. */
function* paragraphsIn(text: string, { start: from, end: to }: Span): Generator<Span> {
  for (let start = from; start < to; ) {
    const ahead = text.slice(start, Math.min(to, start + LONGEST_PARAGRAPH));
    let length = ahead.search(/\n[ \t>]*\n/) + 1;
    if (length === 0 && start + ahead.length < to) length = ahead.lastIndexOf("\n") + 1 || ahead.lastIndexOf(" ") + 1;
    const end = start + (length || ahead.length);
    yield { start, end };
    start = end;
  }
}

/** Markdown's markup, in no order. The marks of headings, lists and tables are left to the tokenisers. */
export function markdownIn(written: string): Markup[] {
  const text = regularised(written);
  const markup = /```|~~~|^[ \t]*(?:>|---|===|\*\*\*|___)|\]:/m.test(text) ? blocksIn(text) : [];
  const breaks = markup.filter((block) => block.text === READS_AS.paragraphBreak);
  let start = 0;
  for (const block of [...breaks, { start: text.length, end: text.length }]) {
    for (const paragraph of paragraphsIn(text, { start, end: block.start })) addInlines(markup, text, paragraph);
    start = block.end;
  }
  return markup;
}
