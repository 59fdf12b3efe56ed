// The sampler's records, which src/sampler/problem-memory.ts writes. Tokens are ordered by type and then by group, and
// each array has one more record, to end the last range. A "vector" is an f32 per candidate, padded to `width` bytes.

@unmanaged
export class TokenRecord {
  /** Kdens (equation 6), up to a constant factor. */
  density: f64;
  /** The chosen candidate. */
  z: i32;
  /** Scratch: where the token stands among the terms of the current move. */
  mark: u32;
  /** The sense number of each candidate, or its vector if the sense kernel compares vectors. */
  senses: usize;
  edges: usize;
  /**
   * Vectors: log2 of the evidence; the running sum of marginals; then a row for each edge, which holds the sense
   * kernel between the candidates and the neighbour's sense. A sweep thus reads its memory from front to back.
   */
  values: usize;
  flags: u32;
  /** What its density is without any neighbour. */
  floor: f32;
  /** Names its random draws, where they are keyed. */
  key: u32;
}

/** Flags: the token keeps its candidate; several of its edges lead to one neighbour. */
export const FIXED: u32 = 1;
export const REPEATS: u32 = 2;

/** One direction of an edge. */
@unmanaged
export class EdgeRecord {
  neighbour: TokenRecord;
  /** The neighbour's candidate when the edge's row was written, or -1. */
  z: i32;
  /** For a sense kernel of the host's: per candidate of the neighbour, 0 or a row that was made before. */
  table: usize;
  /** The context kernel as it counts in this token's density, and in the neighbour's. */
  own: f32;
  theirs: f32;
}

/** The tokens of one type in one document, or all of the type's where there is no document level. */
@unmanaged
export class GroupRecord {
  tokens: usize;
  /** Vectors: tokens per candidate; the corpus level's draws among them; the document's evidence. */
  counts: usize;
  tables: usize;
  evidence: usize;
}

@unmanaged
export class TypeRecord {
  groups: usize;
  candidates: i32;
  width: usize;
  /** Vectors: the Dirichlet's parameters; log2 of pi, not normalised; the draws from pi per candidate. */
  concentration: usize;
  logPi: usize;
  tables: usize;
}

export const TOKEN = offsetof<TokenRecord>();
export const EDGE = offsetof<EdgeRecord>();
export const GROUP = offsetof<GroupRecord>();
export const TYPE = offsetof<TypeRecord>();

export function tokenAt(at: usize): TokenRecord {
  return changetype<TokenRecord>(at);
}
export function edgeAt(at: usize): EdgeRecord {
  return changetype<EdgeRecord>(at);
}
export function groupAt(at: usize): GroupRecord {
  return changetype<GroupRecord>(at);
}
export function typeAt(at: usize): TypeRecord {
  return changetype<TypeRecord>(at);
}

export function marginalsOf(token: usize, width: usize): usize {
  return tokenAt(token).values + width;
}
export function firstRow(token: usize, width: usize): usize {
  return tokenAt(token).values + 2 * width;
}
export function edgesEnd(token: usize): usize {
  return tokenAt(token + TOKEN).edges;
}

export function addAt(vector: usize, candidate: i32, amount: f32): void {
  store<f32>(vector + candidate * 4, load<f32>(vector + candidate * 4) + amount);
}
