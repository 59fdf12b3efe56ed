export const ENGLISH =
  "The cat eats bread in the kitchen while the children play in the garden. They do not know that it has already " +
  "finished the fish which their mother bought for dinner.";
export const FRENCH =
  "Le chat mange du pain dans la cuisine pendant que les enfants jouent dans le jardin. Ils ne savent pas qu'il a " +
  "déjà fini le poisson que leur mère avait acheté pour le dîner.";
export const GERMAN =
  "Die Katze frisst Brot in der Küche, während die Kinder im Garten spielen. Sie wissen nicht, dass sie den Fisch " +
  "schon gefressen hat, den ihre Mutter für das Abendessen gekauft hatte.";
export const RUSSIAN =
  "Кошка ест хлеб на кухне, пока дети играют в саду. Они не знают, что она уже съела всю рыбу, которую их мама " +
  "купила сегодня утром на ужин.";
export const JAPANESE =
  "子供たちが庭で遊んでいる間に、猫は台所でパンを食べている。母親が夕食のために買った魚をもう食べてしまったことを、誰も知らない。";
