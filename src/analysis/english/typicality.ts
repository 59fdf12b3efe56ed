import { type Features, WeightList, type Weights } from "../../core/weights.js";
import type { Inventory } from "../../inventory/inventory.js";
import { CONTENT_ROLES, Role } from "../analysis.js";

/** Typical words of each role. A form whose vector is near theirs tends to have that role in today's text. */
const TYPICAL: Record<(typeof CONTENT_ROLES)[number], string> = {
  noun: "situation product village method animal opinion surface river decision customer bottle quality",
  plural: "situations products villages methods animals opinions surfaces rivers decisions customers bottles ideas",
  proper: "france europe chicago christmas canada january catholic senate africa russians texas latin",
  verb: "bring provide explain remove accept create eat avoid carry seem decide sit",
  verbS: "brings provides explains removes accepts creates eats avoids carries seems decides sits",
  verbEd: "brought provided explained removed accepted created eaten avoided carried seemed decided sat",
  verbIng:
    "bringing providing explaining removing accepting creating eating avoiding carrying getting deciding sitting",
  adjective: "large difficult political beautiful important unusual soft famous annual happy serious narrow",
  adverb: "quickly often really nearly soon easily again slowly usually simply perhaps seriously",
  name: "smith john mary wilson peter miller susan davis thomas jones robert anna",
  unknown: "",
};
/** Names of another kind, to which those of people are no guide. */
const BRANDS = "microsoft google ibm sony nokia toyota boeing nike pepsi intel walmart yahoo";
/** Cosines with the typical words differ little; this brings them to the range of the other features. */
const TYPICALITY_SCALE = 4;

/** The feature of how typical of a content role a form is. */
export class Typicality {
  private readonly weights: WeightList;
  /** Per content role, the mean direction of its typical words. */
  private readonly rows: number[];
  private readonly brands: number;

  constructor(
    private readonly inventory: Inventory,
    weights: Weights,
  ) {
    this.weights = new WeightList(weights, "typical", CONTENT_ROLES);
    const { space } = inventory;
    const sum = space.newSums(1);
    const directionOf = (words: string): number => {
      space.clear(sum);
      for (const word of words.split(" ")) space.add(sum, inventory.wordRow(inventory.rankOf(word)), 1);
      const row = space.newRows(1);
      space.toRow(row, sum);
      return row;
    };
    this.rows = CONTENT_ROLES.map((role) => directionOf(TYPICAL[role]));
    this.brands = directionOf(BRANDS);
  }

  /** `rank` is that of the form's vector. */
  of(role: number, rank: number): number {
    const { inventory } = this;
    const row = inventory.wordRow(rank);
    const cosine = inventory.space.cosine(row, this.rows[role]);
    return (
      TYPICALITY_SCALE * (role === Role.name ? Math.max(cosine, inventory.space.cosine(row, this.brands)) : cosine)
    );
  }

  addTo(features: Features, role: number, rank: number): void {
    if (rank >= 0) features.push(this.weights.at(role), this.of(role, rank));
  }
}
