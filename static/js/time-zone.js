// Offers the browser's time zone to an account that has none.

for (const field of document.querySelectorAll("[data-time-zone]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!field.value) field.value = ""; // a list that lacks the zone is left with nothing chosen
}
