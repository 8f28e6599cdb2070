//! Pages that stand in for the content are recognised by their markup, and their look-alikes are not.

use crate::{converted_at, main_content};
use smartfetch_document::Format;
use smartfetch_html::quality::Signal;

const REQUEST: &str = "Nous et nos partenaires enregistrons des cookies sur votre appareil afin de mesurer l'audience du site.";

fn assert_verdict(pages: &[&str], verdict: Option<Signal>) {
    for html in pages {
        assert_eq!(main_content(html).verdict(), verdict, "{html}");
    }
}

#[test]
fn a_bot_check_is_recognised_in_any_language() {
    let pages = [
        "<h1>Подождите</h1><p>Подтвердите, что вы не робот.<form><div class=smart-captcha></div></form>",
        "<p>Bitte geben Sie die Zeichen ein.<form action=/errors/validateCaptcha><input name=k><button>Weiter</button></form>",
        "<h1>少々お待ちください</h1><div class=cf-turnstile></div>",
        "<p>Pulse el botón para continuar.</p><button>Comprobar</button><script src=/js/challenge.js></script>",
        "<h1>Einen Moment bitte</h1><p>Ihr Browser rechnet.<script id=anubis_challenge>{}</script>",
    ];
    assert_verdict(&pages, Some(Signal::BotChallenge));
}

#[test]
fn a_page_that_only_uses_a_puzzle_is_no_bot_check() {
    let pages = [
        "<h1>Write to us</h1><form><input type=email><textarea></textarea><div class=g-recaptcha></div></form>",
        "<p>All gauges are up.</p><button>Reload</button><script src=/recaptcha/api.js?render=key></script>",
        "<p>All gauges are up.</p><script src=/captcha.js></script>",
        "<h1>Add the box</h1><div class=h-captcha></div><pre>captcha.render(box)</pre>",
    ];
    assert_verdict(&pages, None);
    let shell = "<div id=root></div><script src=/captcha.js></script>";
    assert_verdict(&[shell], Some(Signal::JavascriptRequired));
}

#[test]
fn a_request_for_consent_is_a_wall_only_if_it_is_all_of_the_page() {
    let form = format!("<form><p>{REQUEST}</p><button>Oui</button> <button>Non</button></form>");
    let beside = format!(
        "<h1>Avant de continuer</h1><p>{REQUEST}</p><form action=/save><input type=hidden name=to \
        value=/a><input type=submit name=agree value=Oui></form><script src=a.js></script>"
    );
    let banner = format!(
        "<div id=cookie-banner><p>{REQUEST}</p><button>Oui</button> <button>Non</button></div>"
    );
    assert_verdict(&[&form, &beside, &banner], Some(Signal::ConsentRequired));
    let sent_to = "https://consent.example.com/?continue=https://example.com/a";
    let in_parts = "<p>Ennen kuin jatkat, valitse.</p><div><p>Voit muuttaa valintaasi.</p><button>Selvä</button></div>";
    let verdict = converted_at(sent_to, in_parts, Format::Markdown, true).verdict();
    assert_eq!(verdict, Some(Signal::ConsentRequired));
    let short_page = format!("<p>All gauges are up.</p>{banner}");
    let policy = format!("<h1>Cookies</h1><p>{REQUEST}</p><button>Imprimer</button>");
    assert_verdict(&[&short_page, &policy], None);
    let shell = format!("<div id=root></div>{banner}<script src=a.js></script>");
    assert_verdict(&[&shell], Some(Signal::JavascriptRequired));
}

#[test]
fn a_page_whose_style_sheet_hides_all_its_text_is_a_shell() {
    let page = |rest: &str| {
        format!(
            "<style>:not(.failed) > .error, p.wait {{ color: red; display: none }}</style>\
            <div class=error><h1>Nothing to show</h1><p>The story could not be drawn, for one of \
            the reasons below.</p><pre>stack</pre></div><p class=wait>One moment</p>{rest}\
            <div id=preview-root></div><script src=a.js></script>"
        )
    };
    assert_verdict(&[&page("")], Some(Signal::JavascriptRequired));
    assert_verdict(&[&page("<p>All gauges are up.</p>")], None);
}
