import type { Span } from "../core/document.js";
import type { ShownShard, ShownWord } from "../formats/write/markup.js";
import { drawArcs } from "./arcs.js";
import { describeWord, nickname } from "./panel.js";

/** Hears that the reader gave a word a sense, or with "" took that back. */
export type Corrector = (word: Span, sense: string) => void;

interface MarkedShard extends ShownShard {
  marks: HTMLElement[];
}

/** A word of the view, and the key of its sense. */
export interface MarkedWord {
  mark: HTMLElement;
  word: ShownWord;
  sense: string;
}

/** Makes the markup of markup.ts answer to pointer and keyboard. */
export class View {
  private readonly text: HTMLElement;
  private readonly panel: HTMLElement;
  private readonly canvas: SVGElement;
  private readonly shards = new WeakMap<Element, MarkedShard>();
  private chosen: MarkedWord | undefined;
  private neighbours: [HTMLElement, number][] = [];
  /** The marks that show something of the chosen word. */
  private lit: HTMLElement[] = [];

  constructor(
    root: Element,
    private readonly correct?: Corrector,
  ) {
    this.text = root.querySelector(".text") as HTMLElement;
    this.panel = root.querySelector(".panel") as HTMLElement;
    this.canvas = root.querySelector(".arcs") as SVGElement;
    this.text.addEventListener("click", ({ target }) => this.visit((target as Element).closest("mark")));
    this.text.addEventListener("keydown", (event) => this.onKey(event));
    this.panel.addEventListener("click", ({ target }) => this.onButton((target as Element).closest("button")));
    root.addEventListener("keydown", (event) => (event as KeyboardEvent).key === "Escape" && this.close());
    new ResizeObserver(() => this.draw()).observe(this.text);
  }

  /** Where the chosen word starts. */
  get place(): number | undefined {
    return this.chosen?.word.start;
  }

  entries(): MarkedWord[] {
    return [...this.text.querySelectorAll(".shard")].flatMap((section) => {
      const shard = this.shardOf(section);
      return shard.marks.map((_, index) => markedWordAt(shard, index));
    });
  }

  /** Shows other shards, with the word at `place` chosen. The focus stays within the view if it was there. */
  replace(markup: string, place?: number): void {
    const hadFocus = [this.text, this.panel].some((part) => part.contains(document.activeElement));
    this.text.innerHTML = markup;
    const kept = place === undefined ? undefined : this.entries().find(({ word }) => word.start === place);
    this.choose(kept?.mark);
    if (hadFocus) this.chosen?.mark.focus({ preventScroll: true });
  }

  /** Describes a word: by default the first that has several senses. */
  choose(mark = this.text.querySelector<HTMLElement>("mark:not(.only)") ?? this.text.querySelector("mark")): void {
    for (const other of this.lit) {
      for (const name of ["aria-current", "tabindex", "data-kin", "data-label"]) other.removeAttribute(name);
    }
    [this.chosen, this.lit, this.neighbours] = [undefined, [], []];
    this.panel.hidden = !mark;
    if (mark) this.describe(mark, this.shardOf(mark));
    this.draw();
  }

  private describe(mark: HTMLElement, shard: MarkedShard): void {
    const { marks, words, senses } = shard;
    this.chosen = markedWordAt(shard, marks.indexOf(mark));
    const { word } = this.chosen;
    const own = senses[word.candidates[0][0]];
    for (const [index, { candidates }] of words.entries()) {
      const sense = senses[candidates[0][0]];
      if (sense.lemma !== own.lemma) continue;
      marks[index].dataset.kin = sense.sense === own.sense ? "same" : "other";
      marks[index].dataset.label = nickname(sense);
      this.lit.push(marks[index]);
    }
    this.neighbours = word.why?.influences.map(([other, weight]) => [marks[other], weight]) ?? [];
    // The text is one stop of the Tab key, however many words it has.
    mark.tabIndex = 0;
    mark.setAttribute("aria-current", "true");
    const textOf = (index: number): string => marks[index].textContent;
    const state = { fixed: mark.classList.contains("fixed"), correctable: this.correct !== undefined };
    const text = word.particle ? `${mark.textContent} … ${word.particle}` : mark.textContent;
    this.panel.innerHTML = String(describeWord({ ...shard, ...state, word, text, textOf }));
    this.panel.scrollTop = 0;
  }

  /** A shard's data is parsed when it is first needed, so that a report of many opens quickly. */
  private shardOf(element: Element): MarkedShard {
    const section = element.closest(".shard") as Element;
    const shard: MarkedShard = this.shards.get(section) ?? {
      ...JSON.parse((section.lastElementChild as Element).textContent),
      marks: [...section.querySelectorAll("mark")],
    };
    this.shards.set(section, shard);
    return shard;
  }

  /** Goes to a word that the reader picked. On a narrow screen this raises the panel over the page. */
  private visit(mark: HTMLElement | null | undefined): void {
    if (!mark) return;
    this.panel.classList.add("raised");
    this.choose(mark);
    mark.focus({ preventScroll: true });
    mark.scrollIntoView({ block: "nearest" });
  }

  private close(): void {
    this.panel.classList.remove("raised");
    this.chosen?.mark.focus({ preventScroll: true });
  }

  private onKey(event: KeyboardEvent): void {
    if (!this.chosen || event.altKey || event.ctrlKey || event.metaKey) return;
    const marks = [...this.text.querySelectorAll("mark")];
    const at = marks.indexOf(this.chosen.mark);
    const steps: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: marks.length - 1 };
    if (event.key in steps) this.visit(marks[steps[event.key]]);
    else if (event.key === "Enter" || event.key === " ") this.enterPanel();
    else return;
    event.preventDefault();
  }

  private enterPanel(): void {
    this.visit(this.chosen?.mark);
    this.panel.querySelector<HTMLElement>("button:not(.close), summary")?.focus();
  }

  private onButton(button: HTMLElement | null): void {
    if (!button || !this.chosen) return;
    const { sense, word } = button.dataset;
    if (sense !== undefined) this.correct?.(this.chosen.word, sense);
    else if (word !== undefined) this.visit(this.shardOf(this.chosen.mark).marks[Number(word)]);
    else this.close();
  }

  private draw(): void {
    drawArcs(this.canvas, this.chosen?.mark, this.neighbours);
  }
}

function markedWordAt({ marks, words, senses }: MarkedShard, index: number): MarkedWord {
  return { mark: marks[index], word: words[index], sense: senses[words[index].candidates[0][0]].sense };
}
