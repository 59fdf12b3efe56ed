import type { Analyser } from "../../analysis/analysis.js";
import { PARTS_OF_SPEECH } from "../../core/document.js";
import type { Dictionary, Sense } from "../../inventory/dictionary.js";
import { type Inventory, informativeness, type PackArrays } from "../../inventory/inventory.js";

// Chosen on pseudo-words.
/** In a sense's vector, the weight of its paragraphs against its whole class. */
const PARAGRAPH_WEIGHT = 2;
/** The log odds that a sense gains for each unit of cosine with its word. */
const NEARNESS = 3;
/** The vectors of rare words are noisy, so a word counts less by this power of its rank. */
const RARITY_POWER = 0.25;

type Learnt = Pick<PackArrays, "entryRanks" | "senseShares" | "senseRows" | "vectors">;

/** Per entry, the most frequent word with a vector that is its spelling or is read as it: する for 為る. */
function rankEntries(draft: Inventory, analyser: Analyser): Int32Array {
  const ranks = Int32Array.from(draft.entryWords, (_, entry) => draft.rankOf(draft.lemma(entry)));
  draft.arrays.rankedWords.forEach((word, rank) => {
    const [entry] = draft.bases.at(word).length > 0 ? analyser.entriesOf(draft.words.at(word)) : [];
    if (entry !== undefined && (ranks[entry] < 0 || rank < ranks[entry])) ranks[entry] = rank;
  });
  return ranks;
}

/**
 * A thesaurus has no definitions, counts or order of senses; it has the company that a word keeps. A sense's vector is
 * that of the other words in its class and its paragraph. Its share of the word grows with that vector's nearness to
 * the word's own, as in McCarthy et al. (2004), and with how prominently the thesaurus lists the word there.
 */
export function learnThesaurus(dictionary: Dictionary, draft: Inventory, analyser: Analyser): Learnt {
  const { space, firstSense, arrays } = draft;
  const entryRanks = rankEntries(draft, analyser);
  const entries = dictionary.entries.map(({ lemma, pos, senses }) => {
    const entry = draft.entryOf(draft.words.find(lemma), PARTS_OF_SPEECH.indexOf(pos));
    return { entry, rank: entryRanks[entry], senses };
  });
  const groupsOf = ({ synset, paragraphs = [] }: Sense): string[] => [
    `${synset}`,
    ...paragraphs.map((paragraph) => `${synset} ${paragraph}`),
  ];

  // A vector blends all the senses of its word, so it says less about each the more there are.
  const synsetsOfRank = new Map<number, Set<number>>();
  const members = new Map<string, Set<number>>();
  for (const { rank, senses } of entries.filter(({ rank }) => rank >= 0)) {
    for (const sense of senses) {
      synsetsOfRank.set(rank, (synsetsOfRank.get(rank) ?? new Set<number>()).add(sense.synset));
      for (const group of groupsOf(sense)) members.set(group, (members.get(group) ?? new Set<number>()).add(rank));
    }
  }
  const weightOf = (rank: number): number =>
    informativeness(rank) / (rank + 1) ** RARITY_POWER / Number(synsetsOfRank.get(rank)?.size);
  const [sum, total] = [space.newSums(1), space.newSums(1)];
  const part = space.newRows(1);
  function writeMean(row: number, group: string, without: number): void {
    space.clear(sum);
    for (const rank of members.get(group) ?? [])
      if (rank !== without) space.add(sum, draft.wordRow(rank), weightOf(rank));
    space.toRow(row, sum);
  }

  // The classes' rows, the words', then one for each sense of an ambiguous word.
  const known = arrays.vectors.length / space.stride;
  const ambiguous = entries.filter(({ senses }) => senses.length > 1);
  const count = ambiguous.reduce((all, { senses }) => all + senses.length, known);
  const rows = space.newRows(count);
  space.heap.view(Int8Array, rows, arrays.vectors.length).set(arrays.vectors);
  for (let synset = 0; synset < dictionary.synsets.length; synset++) {
    if (members.has(`${synset}`)) writeMean(rows + synset * space.stride, `${synset}`, -1);
  }
  const senseRows = draft.senseSynsets.slice();
  const senseShares = new Float32Array(senseRows.length).fill(1);
  let next = known;
  for (const { entry, rank, senses } of ambiguous) {
    // The sense of a very frequent word hardly follows the topic, so its vectors count for less.
    const trust = Math.sqrt(informativeness(rank));
    const scores = senses.map((sense, j) => {
      const row = rows + next * space.stride;
      senseRows[firstSense[entry] + j] = next++;
      const groups = groupsOf(sense);
      space.clear(total);
      for (const [index, group] of groups.entries()) {
        writeMean(part, group, rank);
        space.add(total, part, index === 0 ? 1 : PARAGRAPH_WEIGHT / (groups.length - 1));
      }
      space.toRow(row, total);
      const nearness = space.cosine(draft.wordRow(rank), row);
      const values = space.heap.view(Int8Array, row, space.stride);
      values.set(values.map((value) => Math.round(value * trust)));
      return (sense.prominence ?? 1) * Math.exp(NEARNESS * trust * nearness);
    });
    const all = scores.reduce((a, b) => a + b);
    senseShares.set(
      scores.map((score) => score / all),
      firstSense[entry],
    );
  }
  return { entryRanks, senseShares, senseRows, vectors: space.read(rows, count) };
}
