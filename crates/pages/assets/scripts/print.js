// The one button of the page for printing.

document.getElementById("print")?.addEventListener("click", () => print());
