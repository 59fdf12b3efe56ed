import { decodeHTMLStrict } from "entities";
import { Parser } from "htmlparser2";
import type { Markup } from "../../../core/document.js";
import { READS_AS } from "../../../core/markup.js";

const ELEMENTS = {
  paragraphBreak:
    "html head title base meta link body main nav header footer section article aside div p h1 h2 h3 h4 h5 h6 hr " +
    "hgroup blockquote address center ul ol menu li dl dt dd table caption colgroup col thead tbody tfoot tr th td " +
    "figure figcaption details summary dialog form fieldset legend label input button select optgroup option " +
    "textarea noscript template iframe video audio picture source track canvas script style pre",
  nothing: "a b i u s em strong span small big mark abbr cite dfn q ins del strike font time data bdi bdo ruby rb wbr",
  space: "img sup sub",
  lineBreak: "br",
} as const;
/** What the tags of each element read as. Any other tag may be a placeholder in a sentence: "open <file>". */
const TAG_READS_AS = new Map<string, string>(
  Object.entries(ELEMENTS).flatMap(([kind, names]) =>
    names.split(" ").map((name) => [name, READS_AS[kind as keyof typeof ELEMENTS]] as const),
  ),
);
/** The elements whose content is not prose, and what each reads as. */
const CONTENT_READS_AS = new Map<string, string>([
  ...["script", "style", "pre"].map((name) => [name, READS_AS.paragraphBreak] as const),
  ...["code", "kbd", "samp", "tt", "math"].map((name) => [name, READS_AS.object] as const),
  ["svg", READS_AS.space],
  ...["rt", "rp"].map((name) => [name, READS_AS.nothing] as const),
]);
const WITHOUT_VALUE = new Set(
  (
    "async defer nomodule crossorigin hidden open disabled checked selected required readonly multiple autofocus " +
    "controls autoplay loop muted playsinline allowfullscreen itemscope download reversed novalidate nowrap scoped"
  ).split(" "),
);
/** A tag's attributes may hold so many "<". With more it is taken for unclosed, which keeps the time linear. */
const MOST_BRACKETS = 16;

/** Scraped text is often escaped twice. */
const ENTITY = /&(?:amp;)?(#?\w{1,32};)/y;
const CLOSING_TAG = /<\/([a-z][\w:-]*)\s*>/iy;
const DECLARATION = /<(?:!doctype\s|\?xml\s|!\[(?:end)?if\b)[^<>]*>|<!\[CDATA\[/iy;
const OPENING_TAG = /<[a-z][\w:-]*[\s/>]/iy;

interface Tag {
  name: string;
  end: number;
}

/** Reads the HTML at given places of a text, from left to right. What is never closed is not markup. */
export class HtmlReader {
  private tag: Tag | undefined;
  /** The attributes that have a value, less those that should have one: "if a<b and c>d" holds no tag. */
  private credit = 0;
  private readonly parser: Parser = new Parser(
    {
      onattribute: (name, _value, quote) => {
        if (name.includes("<")) this.credit = -Infinity;
        else if (quote !== undefined) this.credit++;
        else if (!WITHOUT_VALUE.has(name) && !name.includes("-")) this.credit--;
      },
      onopentag: (name) => {
        this.tag = { name, end: this.parser.endIndex + 1 };
        this.parser.pause();
      },
    },
    { decodeEntities: false },
  );
  /** The last match of each pattern that has been searched for, so that no stretch is searched twice. */
  private readonly matches = new Map<string, RegExpExecArray | null>();

  constructor(private readonly text: string) {}

  /** The markup that starts with the "<" or "&" at `start`, if any does. */
  markupAt(start: number): Markup | undefined {
    const { text } = this;
    if (text[start] === "&") return this.entityAt(start);
    if (text.startsWith("<!--", start)) return this.enclosed(start, start + 2, "<!--", "-->", READS_AS.nothing);
    const declaration = this.matchAt(DECLARATION, start);
    if (declaration) return { start, end: start + declaration[0].length, text: READS_AS.paragraphBreak };
    const closing = this.matchAt(CLOSING_TAG, start);
    const tag = closing ? { name: closing[1].toLowerCase(), end: start + closing[0].length } : this.openingTagAt(start);
    if (!tag) return undefined;
    const { name, end } = tag;
    const content = closing || text[end - 2] === "/" ? undefined : CONTENT_READS_AS.get(name);
    const whole = content !== undefined && this.enclosed(start, end, `<${name}[\\s>]`, `</${name}\\s*>`, content);
    if (whole) return whole;
    const readsAs = TAG_READS_AS.get(name) ?? READS_AS.object;
    // Links side by side are words of their own, which a style sheet sets apart.
    const adjoins = closing && readsAs === READS_AS.nothing && /^<(?:a|span)[\s>]/i.test(text.slice(end, end + 6));
    return { start, end, text: adjoins ? READS_AS.space : readsAs };
  }

  private matchAt(pattern: RegExp, start: number): RegExpExecArray | null {
    pattern.lastIndex = start;
    return pattern.exec(this.text);
  }

  private entityAt(start: number): Markup | undefined {
    const match = this.matchAt(ENTITY, start);
    if (!match) return undefined;
    const entity = `&${match[1]}`;
    const text = decodeHTMLStrict(entity);
    if (text !== entity) return { start, end: start + match[0].length, text };
    return match[0] === entity ? undefined : { start, end: start + "&amp;".length, text: "&" };
  }

  private openingTagAt(start: number): Tag | undefined {
    if (!this.matchAt(OPENING_TAG, start)) return undefined;
    const { text, parser } = this;
    parser.reset();
    this.tag = undefined as Tag | undefined;
    this.credit = 0;
    for (let from = start, brackets = 0; !this.tag && from < text.length && brackets <= MOST_BRACKETS; brackets++) {
      const next = text.indexOf("<", from + 1);
      const to = next < 0 ? text.length : next;
      parser.write(text.slice(from, to));
      from = to;
    }
    return this.tag && this.credit >= 0 ? { name: this.tag.name, end: start + this.tag.end } : undefined;
  }

  private search(pattern: string, from: number): RegExpExecArray | null {
    let match = this.matches.get(pattern);
    if (match === undefined || (match && match.index < from)) {
      match = this.matchAt(new RegExp(pattern, "gi"), from);
      this.matches.set(pattern, match);
    }
    return match;
  }

  /** All from `start` through the next `closer`, unless this opener was only mentioned in a sentence before a real one. */
  private enclosed(start: number, from: number, opener: string, closer: string, text: string): Markup | undefined {
    const closing = this.search(closer, from);
    if (!closing) return undefined;
    const inSentence = /\p{L} $/u.test(this.text.slice(Math.max(0, start - 2), start));
    if (inSentence && (this.search(opener, from)?.index ?? Infinity) < closing.index) return undefined;
    return { start, end: closing.index + closing[0].length, text };
  }
}
