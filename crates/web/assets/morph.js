// Turns one tree into another in place, so that focus, open drawers and half-typed text survive an update.

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
export function morph(shown, fresh) {
  // A form that someone is filling in also keeps its revision, so the server can tell if they overwrite a newer edit.
  if (shown.hasAttribute("data-own") || isBeingEdited(shown)) return;
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || name === "aria-busy") continue;
    if (value === null) shown.removeAttribute(name);
    else if (value !== shown.getAttribute(name)) shown.setAttribute(name, value);
  }
  const spare = [...shown.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const at = spare.findIndex((old) => identity(old) === identity(node));
    const [old] = at < 0 ? [] : spare.splice(at, 1);
    if (old instanceof Element && node instanceof Element) morph(old, node);
    else if (old && old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return old ?? node;
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, at) => {
    if (shown.childNodes[at] !== node) shown.insertBefore(node, shown.childNodes[at] ?? null);
  });
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element
    ? `${node.nodeName} ${node.getAttribute("data-key")} ${node.getAttribute("action")}`
    : node.nodeName;
}

/** @param {Element} element */
function isBeingEdited(element) {
  return (
    element instanceof HTMLFormElement &&
    [...element.querySelectorAll("input")].some(
      (input) => input.value !== input.defaultValue || input.checked !== input.defaultChecked,
    )
  );
}
