/** A dictionary's entries as `{ "lemma pos": [key...] }`, and its tree as `{ id: [parent id...] }`. */
export function outline({ entries, synsets }) {
  return {
    words: Object.fromEntries(
      entries.map(({ lemma, pos, senses }) => [`${lemma} ${pos}`, senses.map(({ key }) => key)]),
    ),
    tree: Object.fromEntries(synsets.map(({ id, parents }) => [id, parents.map((parent) => synsets[parent].id)])),
  };
}
