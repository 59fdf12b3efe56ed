/** The module `#report`, which the build makes: report.ts and view.css, bundled. */
export const script: string;
export const style: string;
