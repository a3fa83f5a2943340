// Light or dark, as the reader chooses.

// A browser may refuse a page its storage, and the theme then lasts for one visit.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (refusal) {
    return null;
  }
}

function setUpTheme() {
  const button = document.getElementById('theme');
  const system = matchMedia('(prefers-color-scheme: dark)');
  const root = document.documentElement;
  const isDark = () => root.dataset.theme ? root.dataset.theme === 'dark' : system.matches;
  const reflect = () => button.setAttribute('aria-pressed', isDark());
  const chosen = withStorage(storage => storage.getItem('puzzlebench-theme'));
  if (chosen) root.dataset.theme = chosen;
  button.hidden = false;
  button.onclick = () => {
    root.dataset.theme = isDark() ? 'light' : 'dark';
    withStorage(storage => storage.setItem('puzzlebench-theme', root.dataset.theme));
    reflect();
  };
  system.onchange = reflect;
  reflect();
}
