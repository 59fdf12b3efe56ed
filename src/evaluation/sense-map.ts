import { dot } from "@observablehq/plot";
import { UMAP } from "umap-js";
import { unit, vectorAt, type WordVectors } from "../core/word-vectors.js";
import { Random } from "../sampler/random.js";
import { createTaggerHeap } from "../wasm/tagger.js";
import { type Chart, COLOURS } from "./report.js";

/** More would hide each other, and the most frequent have the best vectors. */
const MOST_POINTS = 1500;
const NEIGHBOURS = 15;
const OTHER = "other";

export interface MapPoint {
  sense: string;
  label: string;
  branch: string;
  x: number;
  y: number;
}

/** Lays the senses that have a branch out in a plane, by UMAP on their directions. Too few give no map. */
export async function mapSenses(
  vectors: WordVectors,
  describe: (word: string) => Pick<MapPoint, "label" | "branch"> | undefined,
  seed: number,
): Promise<MapPoint[]> {
  const senses: (Omit<MapPoint, "x" | "y"> & { row: number })[] = [];
  for (let row = 0; row < vectors.words.length && senses.length < MOST_POINTS; row++) {
    const described = describe(vectors.words[row]);
    if (described) senses.push({ sense: vectors.words[row], ...described, row });
  }
  if (senses.length < 4) return [];
  const random = new Random(await createTaggerHeap(), seed);
  const umap = new UMAP({
    nNeighbors: Math.min(NEIGHBOURS, senses.length - 1),
    minDist: 0.3,
    nEpochs: 300,
    random: () => random.uniform(),
  });
  const places = umap.fit(senses.map(({ row }) => Array.from(unit(vectorAt(vectors, row)))));
  return senses.map(({ row: _, ...sense }, index) => {
    const [x, y] = places[index].map((value) => Number(value.toFixed(2)));
    return { ...sense, x, y };
  });
}

/** The largest branches get a colour each, and the rest are grey. */
export function mapChart(points: MapPoint[], caption: string): Chart {
  const sizes = new Map<string, number>();
  for (const { branch } of points) sizes.set(branch, (sizes.get(branch) ?? 0) + 1);
  const largest = [...sizes].sort((a, b) => b[1] - a[1]).slice(0, COLOURS.length);
  const named = largest.map(([branch]) => branch).sort();
  const fill = ({ branch }: MapPoint): string => (named.includes(branch) ? branch : OTHER);
  const title = ({ sense, label }: MapPoint): string => `${sense} ${label}`;
  return {
    caption,
    plot: {
      height: 560,
      axis: null,
      inset: 8,
      marginLeft: 0,
      marginTop: 0,
      marginBottom: 0,
      color: {
        legend: true,
        domain: sizes.size > named.length ? [...named, OTHER] : named,
        range: [...COLOURS, "#bbb"],
      },
      marks: [dot(points, { x: "x", y: "y", r: 3.5, fillOpacity: 0.8, fill, title })],
    },
  };
}
