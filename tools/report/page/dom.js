// Text from the data enters the page only as text nodes, never as markup.
export const byId = (id) => document.getElementById(id);

export function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// Fills an element with those of the sentences that apply.
export function say(id, ...sentences) {
  byId(id).textContent = sentences.filter(Boolean).join(" ");
}
