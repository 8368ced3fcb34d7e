// The WebSocket, which reconnects by itself, and the routes under /api.

/** @import { Notice, Refusal, Request } from "./wire.js" */
/** @typedef {{ type: Request["type"], resolve: () => void, reject: (error: Error) => void, hear?: (notice: Notice) => void }} Pending */
/** @typedef {Omit<Refusal, "code"> & { code: Refusal["code"] | "offline" | "no_draft" | "no_file" }} Failure */

const PING_MS = 10_000;
const LONGEST_RETRY_MS = 3000;

/** @type {WebSocket | undefined} */
let socket;
let lastId = 0;
/** @type {Map<number, Pending>} */
const pending = new Map();

/** @type {(why: Failure) => Error & Failure} */
export const refusal = ({ code, message, details }) => Object.assign(new Error(message), { code, details });
/** @type {() => Error} */
const offline = () => refusal({ code: "offline", message: "there is no connection to the server", details: [] });

/** Whether this tab has made such a request, and has no answer yet. @type {(...types: Request["type"][]) => boolean} */
export const isAsking = (...types) => [...pending.values()].some(({ type }) => types.includes(type));

/**
 * Settles when the server has answered. `hear` gets the notices that carry this request's id,
 * until `signal` says that they are no longer wanted.
 * @type {(request: Request, hear?: (notice: Notice) => void, signal?: AbortSignal) => Promise<void>}
 */
export const ask = (request, hear, signal) =>
  new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) throw offline();
    const id = ++lastId;
    pending.set(id, { type: request.type, resolve, reject, hear });
    signal?.addEventListener("abort", () => pending.delete(id));
    socket.send(JSON.stringify({ ...request, id }));
  });

/** @type {(listener: { opened: () => void, closed: () => void, heard: (notice: Notice) => void }, wait?: number) => void} */
export const connect = (listener, wait = 200) => {
  const current = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
  socket = current;
  let silentPings = 0;
  const giveUp = () => {
    clearInterval(pinger);
    current.onclose = current.onmessage = null;
    current.close();
    for (const request of pending.values()) request.reject(offline());
    pending.clear();
    listener.closed();
    setTimeout(() => connect(listener, Math.min(2 * wait, LONGEST_RETRY_MS)), wait);
  };
  // A network that has gone away closes nothing, so silence has to count as a close.
  const pinger = setInterval(() => (++silentPings > 1 ? giveUp() : ask({ type: "ping" }).catch(() => {})), PING_MS);
  current.onclose = giveUp;
  current.onopen = () => {
    wait = 200;
    listener.opened();
  };
  current.onmessage = (event) => {
    silentPings = 0;
    /** @type {Notice} */
    const notice = JSON.parse(event.data);
    if (!("id" in notice) || notice.id === null) return listener.heard(notice);
    const request = pending.get(notice.id);
    if (notice.type !== "ok" && notice.type !== "error") return request?.hear?.(notice);
    pending.delete(notice.id);
    if (notice.type === "ok") request?.resolve();
    else request?.reject(refusal(notice));
  };
};

/** A `body` makes it a POST. @type {(route: string, body?: BodyInit, options?: RequestInit) => Promise<Response>} */
export const fetchApi = async (route, body, options) => {
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`api/${route}`, { method, body, ...options }).catch(() => null);
  if (response?.ok) return response;
  const answer = await response?.json().catch(() => null);
  throw answer ? refusal(answer) : offline();
};

/** @type {<Answer>(route: string, body?: BodyInit, options?: RequestInit) => Promise<Answer>} */
export const api = async (route, body, options) =>
  (await fetchApi(route, body, options)).json().catch(() => Promise.reject(offline()));
