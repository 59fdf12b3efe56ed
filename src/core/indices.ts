/** Each name's index in its list, so that a list of names is declared once and serves as an enum. */
export function indicesOf<Name extends string>(names: readonly Name[]): Readonly<Record<Name, number>> {
  return Object.fromEntries(names.map((name, index) => [name, index])) as Record<Name, number>;
}
