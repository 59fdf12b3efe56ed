/** What is believed of a token's senses, and the two likelihoods into which that is split. */
export interface TokenEvidence {
  /** The senses' probabilities from the token's surroundings alone. */
  predicted?: number[];
  /** Shared with the word's other tokens in the document. */
  documentEvidence?: number[];
  evidence?: number[];
}

/**
 * Splits the predictions for a word's tokens in one document as base * documentEvidence * evidence. The tokens have much
 * the same surroundings and err alike, so multiplied they would drown the prior. Their mean therefore goes to the
 * document, where it counts once, and each token keeps only how it differs from the mean.
 */
export function splitEvidence(base: number[], tokens: TokenEvidence[]): void {
  const mean = base.map(() => 0);
  for (const { predicted = base } of tokens)
    for (let j = 0; j < mean.length; j++) mean[j] += predicted[j] / tokens.length;
  const documentEvidence = mean.map((value, j) => value / base[j]);
  for (const token of tokens) {
    token.documentEvidence = documentEvidence;
    if (tokens.length > 1) token.evidence = token.predicted?.map((value, j) => value / mean[j]);
  }
}
