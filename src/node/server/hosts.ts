/**
 * Any web page can make its visitor's browser call a server on their machine: directly, which shows in `Origin`, or
 * under a name of the page's own that has come to mean 127.0.0.1, which shows in `Host`.
 */

import { isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { UsageError } from "../../core/errors.js";

/** The name or address in a URL, as browsers write it, or "" if it has none. */
function nameIn(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname.replace(/^\[|\]$|\.$/g, "") : "";
}

function isLoopback(name: string): boolean {
  return isIP(name) ? /^(::1$|(::ffff:)?127\.)/.test(name) : /(^|\.)localhost$/.test(name);
}

/** The names in the values of `--allow-host`, which may be written with a port or as URLs. */
export function allowedNames(values: string[]): string[] {
  return values.map((value) => {
    const name = nameIn(value.includes("://") ? value : `http://${isIP(value) === 6 ? `[${value}]` : value}`);
    if (/^[\w.:-]+$/.test(name)) return name;
    throw new UsageError(`allow-host must be a host's name, such as wsd.example.org, not "${value}"`);
  });
}

/** `own` is what the server was told to listen on. One that other machines reach checks only if it is given `names`. */
export function checkHosts(address: string, own: string, names: string[]): MiddlewareHandler {
  const checks = isLoopback(address) || names.length > 0;
  const isKnown = (name: string): boolean => isLoopback(name) || names.includes(name) || name === own.toLowerCase();
  const refusal = (header: string, value: string): HTTPException =>
    new HTTPException(403, {
      message: `this server does not answer to the ${header} ${JSON.stringify(value)}; --allow-host adds a name`,
    });
  return (c, next) => {
    if (!checks) return next();
    const [host = "", origin] = [c.req.header("Host"), c.req.header("Origin")];
    const name = nameIn(`http://${host}`);
    // An address cannot be made to mean another.
    if (!isKnown(name) && !isIP(name)) throw refusal("Host", host);
    if (origin !== undefined && !isKnown(nameIn(origin)) && nameIn(origin) !== name) throw refusal("Origin", origin);
    return next();
  };
}
