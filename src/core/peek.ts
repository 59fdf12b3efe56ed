/** Reads a stream until `enough` says so or it ends. Gives what was read, and the whole stream again. */
export async function peek<T>(
  stream: AsyncIterable<T> | Iterable<T>,
  enough: (head: T[]) => boolean,
): Promise<{ head: T[]; all: AsyncGenerator<T> }> {
  const rest = (async function* (): AsyncGenerator<T> {
    yield* stream;
  })();
  const head: T[] = [];
  while (!enough(head)) {
    const next = await rest.next();
    if (next.done) break;
    head.push(next.value);
  }
  async function* all(): AsyncGenerator<T> {
    try {
      yield* head;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  return { head, all: all() };
}
