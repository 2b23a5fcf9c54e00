// Reading a form as a command.

/** `data-fixed` on the form adds fields. A button may add more, keep only some, or send another command instead. */
export function commandOf(form, button) {
  if (button?.dataset.instead) return JSON.parse(button.dataset.instead);
  const command = { do: form.dataset.do, ...JSON.parse(form.dataset.fixed ?? "{}") };
  for (const field of form.querySelectorAll("input[name], select[name], textarea[name]")) {
    const { name, type, checked, value, dataset } = field;
    if ("list" in dataset) command[name] = [...(command[name] ?? []), ...(checked ? [value] : [])];
    else if (type === "checkbox") {
      if (checked) command[name] = dataset.value ?? true;
      else if (field.required || field.defaultChecked) command[name] = false;
    } else if (type === "radio" ? checked : value || !(name in command)) command[name] = value;
  }
  const names = button?.dataset.only?.split(" ") ?? Object.keys(command);
  return { ...Object.fromEntries(names.map((name) => [name, command[name]])), ...JSON.parse(button?.dataset.with ?? "{}") };
}
