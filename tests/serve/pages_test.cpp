// The site, in a real browser.

#include "harness/browser.hpp"
#include "harness/site.hpp"

namespace pb::test {
namespace {

class SitePages : public SiteTest {
 protected:
  void SetUp() override {
    SiteTest::SetUp();
    const std::optional<std::string> program = find_browser();
    if (!program && std::getenv("CI") == nullptr) GTEST_SKIP() << "there is no browser";
    ASSERT_TRUE(program);
    browser.emplace(*program);
    browser->resize(360, 700);
  }

  void tab_to(const std::string& condition) {
    for (int i = 0;
         i < 40 && browser->evaluate("(e => " + condition + ")(document.activeElement)") != true;
         ++i)
      browser->press("Tab");
    ASSERT_EQ(browser->evaluate("(e => " + condition + ")(document.activeElement)"), true)
        << condition;
  }

  void enter() {
    browser->until_loaded([&] { browser->press("Enter"); });
  }

  bool comes_to_show(const std::string& text) {
    return eventually([&] {
      return browser->evaluate("document.body.innerText").get<std::string>().find(text) !=
             std::string::npos;
    });
  }

  void expect_sound_page() {
    EXPECT_EQ(browser->evaluate("document.documentElement.scrollWidth <= innerWidth"), true)
        << browser->evaluate("location.href");
    EXPECT_EQ(browser->evaluate("document.querySelectorAll('#evil').length"), 0);
    EXPECT_THAT(browser->complaints(), IsEmpty());
  }

  std::optional<Browser> browser;
  const std::string evil = "<img id=evil src=x>";
};

TEST_F(SitePages, AContestantJoinsAndSubmitsByKeyboardOnAPhone) {
  start();
  browser->visit(url + "/");
  tab_to("e.textContent == 'My submissions'");
  enter();
  expect_sound_page();
  tab_to("e.id == 'name'");
  browser->type(evil);
  browser->press("Tab");
  browser->type(code);
  enter();
  expect_sound_page();
  tab_to("e.textContent.startsWith('Go on')");
  enter();

  tab_to("e.id == 'files'");
  const Json input = browser->call(
      "Runtime.evaluate", {{"expression", "document.activeElement"}})["result"]["objectId"];
  browser->call("DOM.setFileInputFiles",
                {{"objectId", input},
                 {"files",
                  {scratch.write("a.c", science("", "#include \"b.h\"\n#warning " + evil)),
                   scratch.write("b.h", ""), scratch.write(evil, "")}}});
  browser->press("Tab");
  enter();
  EXPECT_TRUE(comes_to_show("It is your entry. Your place is"));
  expect_sound_page();
  for (const char* path : {"/me", "/task", "/"}) {
    browser->visit(url + path);
    expect_sound_page();
  }
  EXPECT_TRUE(comes_to_show(evil));
}

TEST_F(SitePages, TheBoardUpdatesByItselfAndKeepsItsReadersPlace) {
  start();
  judged(join("Ann"), science());
  browser->visit(url + "/");
  tab_to("e.textContent == 'Entry'");
  browser->press("Enter");
  browser->press("Enter");
  judged(join("Zed"), slowed(5000));
  EXPECT_TRUE(comes_to_show("Progress over time"));
  EXPECT_EQ(browser->evaluate("document.querySelector('tbody .name').textContent"), "Zed");
  EXPECT_EQ(browser->evaluate("document.activeElement.textContent"), "Entry");
  expect_sound_page();
}

TEST_F(SitePages, TheOrganisersLinkSignsInAndLeavesNoTokenInTheAddress) {
  write_contest("deadline = 2999-01-01T00:00:00Z");
  start();
  static_cast<void>(join(evil));
  browser->visit(url + "/sign-in#" + organiser);
  EXPECT_EQ(browser->evaluate("location.hash"), "");
  enter();
  expect_sound_page();
  tab_to("e.id == 'freeze'");
  enter();
  EXPECT_TRUE(comes_to_show("It has been frozen"));
}

}  // namespace
}  // namespace pb::test
