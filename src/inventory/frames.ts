/**
 * WordNet's 35 verb frames, gathered into the patterns that a shallow look at a sentence can tell apart.
 * Packs store a bit for each group, so their order is part of the format.
 */
export const FRAME_GROUPS = {
  intransitive: [1, 2, 3, 23],
  preposition: [4, 12, 13, 22, 27],
  complement: [5, 6, 7],
  thing: [8, 11],
  person: [9, 10],
  twoObjects: [14, 15],
  objectPreposition: [16, 17, 18, 19, 20, 21, 31],
  objectVerb: [24, 25, 30],
  clause: [26, 29, 34],
  infinitive: [28, 32, 35],
  gerund: [33],
  personSubject: [2, 7, 8, 9, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33],
  thingSubject: [1, 4, 5, 6, 10, 11, 12, 35],
};

/** A bit for each group that has one of the frames. */
export function frameBits(frames: readonly number[]): number {
  return Object.values(FRAME_GROUPS).reduce(
    (bits, group, bit) => (group.some((frame) => frames.includes(frame)) ? bits | (1 << bit) : bits),
    0,
  );
}
