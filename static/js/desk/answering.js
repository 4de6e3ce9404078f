// Copies the posts that the player is answering from the story to a fold above their own box.

export function showAnswered(seat) {
  const fold = document.getElementById("answering");
  if (!fold) return;
  const isOthers = (post) => post.dataset.seat !== seat && post.querySelector(".prose");
  const isOnLastPage = !document.querySelector("#story .onward");
  const posts = isOnLastPage ? [...document.querySelectorAll("#story .post")].filter(isOthers) : [];
  // From the last step in which someone else wrote, with any narration since.
  const lastStep = posts.findLast((post) => post.closest(".step"))?.closest(".step");
  const first = Math.max(0, posts.findIndex((post) => lastStep?.contains(post)));
  const copies = posts.slice(first).flatMap((post) => [...post.querySelectorAll("h3, .prose")].map((part) => part.cloneNode(true)));
  fold.lastElementChild.replaceChildren(...copies);
  fold.hidden = !copies.length;
}
