import { UsageError } from "../../core/errors.js";

/** Credentials run to the last `@` before any query, so a password may hold `/`, `?`, `#` and `@` as they are. */
const PARTS = /^(rediss?:\/\/)(?:((?:(?!\?\w+=).)*)@)?(.*)$/is;

export interface RedisAddress {
  /** Without the user and the password. */
  url: URL;
  credentials?: { username: string; password: string };
}

/** What is not valid percent-encoding can only have been meant as it was typed. */
function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** No error quotes the address, since any part of a mistyped one may be the password. */
export function parseAddress(address: string): RedisAddress {
  const [, scheme, login, rest] = PARTS.exec(address.trim()) ?? [];
  const url = scheme && URL.canParse(scheme + rest) ? new URL(scheme + rest) : undefined;
  if (!url?.host || !/^\/?\d*$/.test(url.pathname) || !/^\d*$/.test(url.searchParams.get("db") ?? "")) {
    throw new UsageError(
      "--queue must be an address such as redis://127.0.0.1:6379 or redis://USER:PASSWORD@HOST:PORT/DATABASE_NUMBER",
    );
  }
  if (!login) return { url };
  const [username, ...password] = login.split(":");
  return { url, credentials: { username: decode(username), password: decode(password.join(":")) } };
}
