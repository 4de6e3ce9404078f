// Shows only the fields that the choices made so far call for. Hidden ones are not sent.

function valuesOf(form, name) {
  const inputs = [...form.elements].filter((input) => input.name === name && !input.disabled);
  const counts = (input) => !["radio", "checkbox"].includes(input.type) || input.checked;
  return inputs.filter(counts).map((input) => input.value).filter(Boolean);
}

function arrange(specform) {
  const form = specform.closest("form");
  // In document order, since a condition always names an earlier field.
  for (const part of specform.querySelectorAll("[data-when]")) {
    const [name, wanted] = JSON.parse(part.dataset.when);
    const values = valuesOf(form, name);
    part.hidden = !(wanted.length ? values.some((v) => wanted.includes(v)) : values.length);
    const unused = Boolean(part.closest("[data-when][hidden]"));
    for (const input of part.querySelectorAll("input, select, textarea")) input.disabled = unused;
  }
  for (const line of specform.querySelectorAll("[data-explains]")) {
    line.hidden = line.parentElement.querySelector("select").value !== line.dataset.explains;
  }
}

function arrangeAll() {
  document.querySelectorAll("[data-specform]").forEach(arrange);
}

// Captured, so that the form is in order before anything else reads it.
document.addEventListener("input", arrangeAll, true);
document.addEventListener("live:swapped", arrangeAll);
arrangeAll();
