const ROWS = {
  あ: "あかさたなはまやらわがざだばぱぁゃ",
  い: "いきしちにひみりぎじぢびぴぃ",
  う: "うくすつぬふむゆるぐずづぶぷぅゅゔ",
  え: "えけせてねへめれげぜでべぺぇ",
  お: "おこそとのほもよろをごぞどぼぽぉょ",
};
const VOWELS = new Map(Object.entries(ROWS).flatMap(([vowel, row]) => Array.from(row, (kana) => [kana, vowel])));

/** Kana as WLSP spells readings: hiragana, with a long mark written as its vowel. Other characters stay. */
export function toSound(text: string): string {
  return text
    .replace(/[ァ-ヶ]/g, (katakana) => String.fromCharCode(katakana.charCodeAt(0) - 0x60))
    .replace(/(.)ー/g, (pair, kana) => kana + (VOWELS.get(kana) ?? pair[1]));
}

export const HIRAGANA = /^[ぁ-ゖ]+$/;
export const KATAKANA = /^[ァ-ー]+$/;
