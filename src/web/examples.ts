export interface SampleText {
  title: string;
  text: string;
  /** The word that is chosen at first. */
  word: string;
}

/** By the inventory's language. */
export const EXAMPLES: Record<string, SampleText[] | undefined> = {
  en: [
    {
      title: "Bank and bass",
      word: "bank",
      text: "The bank raised its interest rates and refused my loan. So I spent the afternoon on the muddy bank of the river, fishing for trout and bass. That night a friend played bass and guitar in a jazz band, and I forgot all about money.",
    },
    {
      title: "Bat and batter",
      word: "batter",
      text: "The pitcher threw a fast ball, and the batter hit it over the fence with his wooden bat. Back home we stirred flour, eggs and milk into a batter for pancakes. At dusk, bats flew out of the cave to hunt insects.",
    },
    {
      title: "Two stars",
      word: "star",
      text: "Astronomers pointed the telescope at a distant star in the galaxy. The star of the film, a famous actress, came to watch.",
    },
    {
      title: "Correct the crane",
      word: "crane",
      text: "We went to see the crane yesterday. The crane was bigger than we expected, and we took a picture of the crane.",
    },
  ],
  ja: [{ title: "川と銀行", text: "銀行で金を借りた。川の岸で魚を釣り、山の上で星を見た。", word: "金" }],
};
