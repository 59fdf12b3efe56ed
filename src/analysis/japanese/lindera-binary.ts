/** In a browser lindera fetches its own module, from where the bundler has put it. */
export async function linderaBinary(): Promise<Uint8Array | undefined> {
  return undefined;
}
