'use strict';
// The site's pages work without this. It keeps them up to date, and shows times in the reader's
// zone.

try {
  const theme = localStorage.getItem('puzzlebench-theme');
  if (theme) document.documentElement.dataset.theme = theme;
} catch (refusal) {
  // The system's theme will do.
}

function showLocalTimes() {
  for (const time of document.querySelectorAll('time:not([datetime])')) {
    const date = new Date(time.textContent);
    if (isNaN(date)) continue;
    time.dateTime = time.textContent;
    time.textContent = date.toLocaleString(undefined, {dateStyle: 'medium', timeStyle: 'long'});
  }
}

// A link has its token after the #, which no server or proxy sees, and so none can log.
function takeTokenFromLink() {
  const field = document.getElementById('token');
  if (!field || !location.hash) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, '', location.pathname);
  field.form.querySelector('button').focus();
}

async function keepUpToDate(part) {
  for (let shown = part.innerHTML;;) {
    await new Promise(done => setTimeout(done, 2000));
    const response = document.hidden ? null : await fetch(location.pathname).catch(() => null);
    const text = response?.ok ? await response.text().catch(() => '') : '';
    const fresh = new DOMParser().parseFromString(text, 'text/html').getElementById(part.id);
    if (!fresh || fresh.innerHTML === shown) continue;
    shown = fresh.innerHTML;
    const focused = part.contains(document.activeElement) && document.activeElement.id;
    part.replaceChildren(...fresh.childNodes);
    showLocalTimes();
    if (focused) document.getElementById(focused)?.focus({preventScroll: true});
  }
}

addEventListener('DOMContentLoaded', () => {
  const part = document.getElementById('live');
  if (part) keepUpToDate(part);
  showLocalTimes();
  takeTokenFromLink();
});
addEventListener('hashchange', takeTokenFromLink);
addEventListener('submit', event => {
  const question = event.submitter?.dataset.question;
  if (question && !confirm(question)) event.preventDefault();
});
