// A field holds, per synset, four i32s: the mass of context words on the synset and the mass one link away, first for
// the document and then for the passage, where only the first is kept up. A node is 8 bytes: where its links start, and 1 / sqrt(degree + 2).

/** Past this many links a synset says too little about any of them to be worth the time. */
const HUB: usize = 300;
/** Masses are whole multiples of 1 / UNIT, so that taking them away leaves exactly 0. */
const UNIT: f32 = 1048576;

function firstLink(nodes: usize, synset: i32): usize {
  return <usize>load<i32>(nodes + synset * 8) * 4;
}

function norm(nodes: usize, synset: i32): f32 {
  return load<f32>(nodes + synset * 8, 4);
}

/**
 * Writes the nodes and links of `count` synsets from a pack's `lengths` and `steps`, which hold one direction of each
 * link. `nodes` is zeroed and has one more record.
 */
export function unpackLinks(nodes: usize, links: usize, count: i32, lengths: usize, steps: usize): void {
  // First each node counts its links, then it points past them, and writing them moves it back to their start.
  for (let pass = 0; pass < 2; pass++) {
    for (let synset = 0, step = steps; synset < count; synset++) {
      for (let left = load<i32>(lengths + synset * 4), other = synset; left > 0; left--, step += 4) {
        other += load<i32>(step);
        const change = pass === 0 ? 1 : -1;
        const own = load<i32>(nodes + synset * 8) + change;
        const theirs = load<i32>(nodes + other * 8) + change;
        store<i32>(nodes + synset * 8, own);
        store<i32>(nodes + other * 8, theirs);
        if (pass === 0) continue;
        store<i32>(links + own * 4, other);
        store<i32>(links + theirs * 4, synset);
      }
    }
    for (let synset = 0, end = 0; pass === 0 && synset <= count; synset++) {
      const degree = load<i32>(nodes + synset * 8);
      end += degree;
      store<i32>(nodes + synset * 8, end);
      store<f32>(nodes + synset * 8, 1 / sqrt<f32>(<f32>degree + 2), 4);
    }
  }
}

/** Adds a mass at a synset to the document's (`scope` 0) or the passage's (1) field. */
export function spread(field: usize, nodes: usize, links: usize, scope: i32, synset: i32, mass: f32): void {
  const scaled = mass * UNIT * norm(nodes, synset);
  const own = field + synset * 16 + scope * 8;
  store<i32>(own, load<i32>(own) + <i32>scaled);
  const from = links + firstLink(nodes, synset);
  const to = links + firstLink(nodes, synset + 1);
  if (scope === 1 || to - from >= HUB * 4) return;
  for (let link = from; link < to; link += 4) {
    const other = load<i32>(link);
    const at = field + other * 16 + scope * 8;
    store<i32>(at, load<i32>(at, 4) + <i32>(scaled * norm(nodes, other) * norm(nodes, other)), 4);
  }
}

/** Writes the weights of the paths of one and of two links that reach a synset, in the field's order. */
export function gather(field: usize, nodes: usize, links: usize, synset: i32, result: usize): void {
  let sum = i32x4.splat(0);
  for (let link = links + firstLink(nodes, synset), to = links + firstLink(nodes, synset + 1); link < to; link += 4) {
    sum = i32x4.add(sum, v128.load(field + load<i32>(link) * 16));
  }
  v128.store(result, f32x4.mul(f32x4.convert_i32x4_s(sum), f32x4.splat(norm(nodes, synset) / UNIT)));
}
