import type { LevelOptions } from "../../embedding/placement.js";
import type { NeighbourOptions } from "../../embedding/senses.js";
import { evaluate, labelOf, neighbourhoods } from "../../embedding/senses.js";
import type { TreeScore } from "../../embedding/tree-rank.js";
import { printable } from "../../formats/write/terminal.js";
import { readVectors } from "../../node/embeddings.js";
import { print } from "../../node/files/output.js";
import { loadInventory } from "../../node/load.js";

export interface QueryFlags extends LevelOptions, NeighbourOptions {
  inventory?: string;
  encoding?: string;
  json?: boolean;
}

const line = (...cells: (string | undefined)[]): string => `${cells.filter(Boolean).join("  ")}\n`;

export async function runSimilar(path: string, query: string, flags: QueryFlags): Promise<void> {
  const vectors = await readVectors(path, flags.encoding);
  const results = await neighbourhoods(vectors, await loadInventory(flags.inventory), query, flags);
  if (flags.json) return print(results.map((result) => `${JSON.stringify(result)}\n`));
  const blocks = results.map(({ word, label, neighbours }) =>
    [
      line(printable(word), printable(label ?? "")),
      ...neighbours.map((near) =>
        line(near.similarity.toFixed(3).padStart(7), printable(near.word), printable(near.label ?? "")),
      ),
    ].join(""),
  );
  await print(blocks.join("\n"));
}

export async function runEvaluate(path: string, flags: QueryFlags): Promise<void> {
  const vectors = await readVectors(path, flags.encoding);
  const inventory = await loadInventory(flags.inventory);
  const result = evaluate(vectors, inventory, flags);
  if (flags.json) return print(`${JSON.stringify(result)}\n`);
  const pad = (...cells: string[]): string[] => cells.map((cell) => cell.padStart(9));
  const figures = ({ senses, rank, chance, gap, nodes }: TreeScore): string[] =>
    pad(`${senses}`, rank.toFixed(3), chance.toFixed(3), gap.toFixed(3), nodes.toFixed(1));
  const groups = result.groups.length > 1 ? result.groups : [];
  await print([
    line(...pad("senses", "mean rank", "chance", "gap", "nodes"), "group"),
    line(...figures(result), "all"),
    ...groups.map((score) =>
      line(...figures(score), printable(score.group), printable(labelOf(inventory, score.group) ?? "")),
    ),
  ]);
}
