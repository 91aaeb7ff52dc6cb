// The service worker. It keeps copies of the pages that ask for it (offline.js), and opens one when the network fails.
// armybuilder/web/offline.py is the server's side.
//
// Each kept page has a cache of its own, named by its path. It holds the copy, the static files that the copy was
// drawn with, and the answers that have changed the page since. So dropping a page drops all that was kept for it.
"use strict";

const OFFLINE_PAGE = "/offline/";
const PATIENCE_MS = 3000;
const LONGEST_FETCH_MS = 20000;
// Time enough for the server to have dealt with a form.
const FORM_MS = 1500;

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

// What is kept.

function copyOf(path) {
  return caches.match(path, { cacheName: path, ignoreVary: true });
}

function describe(copy) {
  return JSON.parse(copy.headers.get("Offline-Copy"));
}

// The description of every copy, the latest first.
async function descriptions() {
  const copies = await Promise.all((await caches.keys()).map(copyOf));
  return copies
    .filter(Boolean)
    .map(describe)
    .sort((one, other) => other.time - one.time);
}

// Drops whatever a response shows to be another user's, or gone. Only our own server sends this header.
async function heed(path, response) {
  const user = response.headers.get("Offline-User");
  // An empty cache, named after the user, says whose the others are.
  if (user && !(await caches.has(user))) {
    for (const name of await caches.keys()) await caches.delete(name);
    await caches.open(user);
  }
  if (user !== null && [404, 410].includes(response.status)) await caches.delete(path);
  return response;
}

// Keeping.

async function takeCopy(path) {
  const earlier = (await caches.has(path)) ? await (await caches.open(path)).keys() : [];
  const options = { headers: { "Offline-Copy": "1" }, signal: AbortSignal.timeout(LONGEST_FETCH_MS) };
  const copy = await heed(path, await fetch(path, options));
  const description = describe(copy);
  if (!description) return;

  const { files, kind, most } = description;
  const cache = await caches.open(path);
  await cache.addAll(files);
  await cache.put(path, copy);
  // An answer that came while the copy was being fetched is not among these, and stays.
  for (const { url } of earlier) {
    if (![path, ...files].includes(url.slice(origin.length))) await cache.delete(url);
  }
  const ofThisKind = (await descriptions()).filter((each) => each.kind === kind);
  for (const oldest of ofThisKind.slice(most)) await caches.delete(oldest.path);
}

let queue = Promise.resolve();

// One at a time, so that a copy fetched before signing out cannot be stored after the check that follows it.
function keep(path) {
  // With no network or no room, the earlier copy stands.
  queue = queue.then(() => takeCopy(path)).catch(() => {});
  return queue;
}

async function receive({ path, answer }) {
  if (answer) {
    const cache = await caches.open(path);
    return cache.put(`/answer/${Math.random()}`, new Response(`<template data-answer>${answer}</template>`));
  }
  keep(path);
  // It is small, and taking it again lets go of an older release's files.
  await keep(OFFLINE_PAGE);
}

// A form may have changed the user, or renamed, ended or deleted the page that its address is under.
async function followForm(address) {
  await pause(FORM_MS);
  await keep(OFFLINE_PAGE);
  for (const { path } of await descriptions()) {
    if (address.startsWith(path)) await keep(path);
  }
}

// Opening.

async function openCopy(path) {
  const copy = await copyOf(path);
  if (!copy) return null;
  const links = (await descriptions()).map((each) => each.link).join("");
  let html = (await copy.text()).replace("<li data-kept-pages></li>", () => links);
  const cache = await caches.open(path);
  for (const request of await cache.keys()) {
    if (request.url.includes("/answer/")) html += await (await cache.match(request)).text();
  }
  return new Response(html, copy);
}

async function navigate(event, path) {
  const fetched = Promise.resolve(event.preloadResponse)
    .then((preloaded) => preloaded ?? fetch(event.request))
    .then((response) => heed(path, response).catch(() => response));
  const early = await Promise.race([fetched.catch(() => null), pause(PATIENCE_MS)]);
  if (early?.status < 500) return early;
  // A page with no copy may only be slow, so it is waited for.
  const copy = await openCopy(path === "/" ? OFFLINE_PAGE : path);
  return copy ?? fetched.catch(() => openCopy(OFFLINE_PAGE));
}

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser allows, edits and polls do not pass through the worker at all.
  event.addRoutes?.({ condition: { requestMode: "cors" }, source: "network" });
});

// A page's request then does not wait for the worker to start.
addEventListener("activate", (event) => event.waitUntil(registration.navigationPreload?.enable()));

addEventListener("message", (event) => event.waitUntil(receive(event.data)));

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (path.startsWith("/static/")) {
    // Only files that are named by their content are kept, so a kept one cannot be stale.
    event.respondWith(caches.match(path, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  } else if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(navigate(event, path));
  } else if (request.mode === "navigate") {
    event.waitUntil(followForm(path));
  }
});
