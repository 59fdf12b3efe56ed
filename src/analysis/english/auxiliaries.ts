import { isDeterminer, isNominal, isPrimaryVerb, isPronoun, isVerbal, Role, type Sentence } from "../analysis.js";
import { isMarked } from "./input-constraints.js";

/** So many words may stand between an auxiliary and its verb, the verb included: "has the new law not yet passed". */
const AUXILIARY_REACH = 6;

function mayBeInSubject(role: number): boolean {
  return isNominal(role) || isPronoun(role) || role === Role.adjective || (isDeterminer(role) && role !== Role.number);
}

/** Whether "be", "have" or "do" serves another verb: past adverbs, and past the subject in a question. */
export function isAuxiliary(sentence: Sentence, at: number): boolean {
  const { role, inputToken } = sentence[at];
  if (isMarked(inputToken)) return false;
  if (inputToken?.tag === "AUX") return true;
  const inverted = at === 0 || sentence[at - 1].role === Role.wh || sentence[sentence.length - 1].form === "?";
  for (let next = at + 1; next < Math.min(sentence.length, at + 1 + AUXILIARY_REACH); next++) {
    const other = sentence[next].role;
    if (role === Role.do && other === Role.not) return true;
    if (other === Role.adverb || other === Role.not) continue;
    if (inverted && mayBeInSubject(other)) continue;
    if (sentence[next].form === "going_to" && other === Role.to) return true;
    if (role === Role.do) return other === Role.verb || other === Role.have || other === Role.do;
    if (isPrimaryVerb(other)) return true;
    if (role === Role.have) return other === Role.to || (isVerbal(other) && other !== Role.verbIng);
    return isVerbal(other);
  }
  return false;
}
