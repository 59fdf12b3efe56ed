/*
 * What stands between the words of Markdown, HTML and posts, as patterns for the flags `imu`. Text is mostly a fragment
 * or a mixture, which no parser of one format would take. Every search for an end stops at the next start of its kind,
 * so that unclosed markup takes linear time.
 */
const raw = String.raw;

const BLOCK_TAGS =
  "html|head|title|meta|link|body|main|nav|header|footer|section|article|aside|div|p|h[1-6]|hr|blockquote|" +
  "ul|ol|li|dl|dt|dd|table|caption|thead|tbody|tr|th|td|figure|figcaption|form|label|button|option";
const INLINE_TAGS = "a|b|i|u|em|strong|span|small|mark|abbr|cite|font|br|wbr|img";
const ENDINGS = "com|org|net|edu|gov|io|co\\.uk|html?|js|ts|py|json|md|txt|pdf|png|jpg|svg";
const EMPHASIS = raw`(?:\*{1,3}|_{1,3}|~~)`;
/** The rest of an address, without the punctuation after it. */
const ADDRESS = raw`[^\s<>()\[\]"]*[^\s<>()\[\]".,;:!?]`;

const tag = (names: string): string => raw`</?(?:${names})(?:\s[^<>=]{0,200}=[^<>]*|\s?/?)>`;
const element = (name: string): string => raw`<${name}[\s>](?:(?!<${name}[\s>])[^])*?</${name}>`;
/**
 * A long text is cut into pieces, so the first fence may be a closing one. Taking it for an opening one would hide prose:
 * hence an opening fence has no blank line after it, and a closing one names no language.
 */
const fence = (mark: string): string =>
  raw`${mark}{3,}(?!${mark}|\r?\n\r?\n)(?:(?!${mark}{3})[^])*?${mark}{3,9}[ \t]*$`;

/** The first characters of `BLOCK` and `INLINE`, which spare ordinary words from trying them. */
export const MARKUP_START = "[-<>\\[\\]!*_~`&=]";

/** Holds no words, and ends a sentence. */
export const BLOCK = [
  ...["script", "style", "pre"].map(element),
  tag(BLOCK_TAGS),
  raw`<(?:!doctype|\?xml)\s[^<>]*>`,
  `(?<=^[ \t]{0,8})(?:${fence("`")}|${fence("~")})`,
  raw`^(?:={3,}|-{3,}|\[[^\[\]\n]+\]: \S+)$`,
].join("|");

/** Holds no words, and the sentence reads on as if it were not there. */
export const INLINE = [
  tag(INLINE_TAGS),
  "<!--(?:(?!<!--)[^])*?-->|&nbsp;|^>+",
  raw`!?\[(?=[^\[\]]{0,300}\]\()|\]\((?:[^\s()]|\([^\s()]*\)){0,2000}(?: "[^"\n]{0,300}")?\)`,
  raw`(?<![\p{L}\p{N}])${EMPHASIS}(?=\p{L})|(?<=[\p{L}\p{M}.,!?])${EMPHASIS}(?![\p{L}\p{N}*_])`,
].join("|");

/** Addresses, handles, paths, method calls and code: each fills a place in its sentence, but has no sense. */
export const OPAQUE = [
  raw`(?:(?:https?|s?ftp|file)://|www\.|[a-z]:\\)${ADDRESS}|[@#][\p{L}\p{N}\p{M}_]+`,
  raw`\w[\w.+-]{0,63}(?:@\w[\w.-]*\w|\.(?:(?:${ENDINGS})\b|[a-z]{2,3}(?=/\w))(?:[/?]${ADDRESS})?` +
    raw`|(?<=\w)\.[a-z]\w{1,63}(?=\())`,
  raw`/(?<![\p{L}\p{N}]/)[\w.-]+/${ADDRESS}`,
  element("code"),
  tag(raw`[a-z][a-z\d-]{0,30}`),
  raw`&(?:[a-z]{2,6}|#\d+|#x[\da-f]+);`,
  "```[^`\\n]{1,5000}```|(?<!`)`[^`'\\n]{1,200}`",
].join("|");

/** HTML's ways to write an apostrophe and an accented letter, which stand inside words. */
export const ESCAPED_APOSTROPHE = "&(?:rsquo|apos|#0?39|#x27|#8217|#x2019);";
export const ESCAPED_LETTER = "&[a-z](?:acute|grave|circ|uml|tilde|cedil);";
