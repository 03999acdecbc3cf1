// Requests to the server.

/** `status` is 0 if the server didn't answer. */
export class Refusal extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

async function request(path, options) {
  let response, answer;
  try {
    response = await fetch(`api/${path}`, options);
    answer = await response.json();
  } catch {
    if (response) throw new Refusal(response.status, `the server failed (${response.status}); see its terminal`);
    throw new Refusal(0, "the server doesn't answer; check that anaphora annotate is running, and try again");
  }
  if (response.status === 401 && path !== "login") refresh();
  if (!response.ok) throw new Refusal(response.status, answer.detail);
  return answer;
}

export const get = (path) => request(path);

export const post = (path, body = {}) =>
  request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

/** Fetch the present page anew. */
export const refresh = () => dispatchEvent(new HashChangeEvent("hashchange"));

export function go(hash) {
  if (location.hash === hash) refresh();
  else location.hash = hash;
}
