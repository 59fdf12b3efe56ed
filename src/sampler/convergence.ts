/** Above this R-hat, a token's chains disagree. */
const SETTLED_RHAT = 1.01;
/** Among many tokens, chance alone puts a few above the limit. */
const TOLERATED_SHARE = 0.01;

/** Whether a run of several chains was long enough. */
export interface Convergence {
  /** At most one token in a hundred is unsettled. */
  converged: boolean;
  tokens: number;
  /** The tokens whose R-hat is above 1.01. */
  unsettled: number;
  largestRhat: number;
}

/** Sums up the R-hats of tokens or tagged words, along with those of an `earlier` summary. */
export function convergenceOf(rhats: Iterable<number | undefined>, earlier?: Convergence): Convergence {
  let { tokens = 0, unsettled = 0, largestRhat = 1 } = earlier ?? {};
  for (const rhat of rhats) {
    if (rhat === undefined) continue;
    tokens++;
    if (rhat > SETTLED_RHAT) unsettled++;
    largestRhat = Math.max(largestRhat, rhat);
  }
  return { converged: unsettled <= TOLERATED_SHARE * tokens, tokens, unsettled, largestRhat };
}

export function describeConvergence({ converged, tokens, unsettled, largestRhat }: Convergence): string {
  const verdict = converged ? "the run was long enough" : "the chains disagree, so raise --sweeps";
  return `${verdict}: ${unsettled} of ${tokens} words have an R-hat above ${SETTLED_RHAT}, and the largest is ${largestRhat.toFixed(3)}`;
}
