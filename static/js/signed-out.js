// A request from a page whose sign-in has lapsed is led to the sign-in page, or fails the CSRF
// check. Neither answer belongs inside this page, which says what happened instead.
const notice = document.getElementById("signed-out");
const signIn = notice.querySelector("a").pathname;

// Signing in from another tab replaces the token that this page was drawn with.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (!token || detail.verb === "get") return;
  detail.headers["X-CSRFToken"] = token;
  detail.formData.delete("csrfmiddlewaretoken");
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { status, responseURL } = detail.xhr;
  notice.hidden = status !== 403 && new URL(responseURL).pathname !== signIn;
  if (!notice.hidden) Object.assign(detail, { shouldSwap: false, isError: true });
});
