/** Invented records in the layout of bunruidb.txt: article, label, then headwords with their readings. */
const ARTICLES = [
  ["1.1000", "事柄", "事:こと 物:もの"],
  ["1.1962", "助数", "－人:にん"],
  ["1.2000", "人間", "人:ひと 人間:にんげん"],
  ["1.2590", "地名", "日本:にっぽん"],
  ["1.3000", "心", "心:こころ"],
  ["1.3065", "研究", "研究:けんきゅう"],
  ["1.4560", "楽器", "琴:こと 笛:ふえ 太鼓:たいこ ピアノ:ぴあの"],
  ["1.4620", "機械", "コンピューター:こんぴゅうたあ ガス:がす マウス:まうす 画面:がめん 電子メール:でんしめえる"],
  ["1.5270", "地帯", "森:もり"],
  ["1.5501", "動物", "猫:ねこ 犬:いぬ 兎:うさぎ マウス:まうす"],
  ["2.1200", "存在", "居る:いる"],
  ["2.1532", "入り", "入る:いる"],
  ["2.3065", "研究", "研究する:けんきゅうする"],
  ["2.3151", "書き", "書く:かく"],
  ["2.3430", "行為", "為る:する"],
  ["3.1345", "美醜", "美しい:うつくしい"],
  ["3.1920", "程度", "迚も:とても"],
  ["4.1110", "累加", "と:と"],
];

export const LITTLE_WLSP = ARTICLES.flatMap(([article, label, words]) =>
  words.split(" ").map((word, index) => {
    const [headword, reading] = word.split(":");
    const wordClass = "体用相他"[Number(article[0]) - 1];
    return `1,1,A,${wordClass},部門,中項目,${label},${article},01,01,0${index + 1},${headword},${headword},${reading},逆\r\n`;
  }),
).join("");
