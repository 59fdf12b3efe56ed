/** Whether this is an article number of WLSP, such as 1.4000. */
export function isArticle(text: string): boolean {
  return /^[1-4]\.\d{4}$/.test(text);
}

/** An article's ancestors and itself, the class first: 1, 1.4, 1.40, 1.4000. Class 4's division is a bare level. */
export function articlePath(article: string): string[] {
  return [1, 3, 4, 6].map((length) => article.slice(0, length));
}
