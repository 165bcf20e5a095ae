//! The fields of a command's form, and what each starts with.

use destrier_encounter::Catalogue;
use destrier_engine::command::{List, Need, Param, Takes, Usage};
use destrier_engine::forms::Kind;
use destrier_engine::limits;
use maud::{Markup, html};

use super::{aims_at_someone, kind_field, params};
use crate::http::Request;
use crate::parts::cast::{Cast, CastMember};
use crate::parts::control::{self, FormInput};
use crate::sight::Sight;

/// Draws the fields of one command's forms.
pub struct FormFields<'a> {
    pub sight: &'a Sight<'a>,
    pub cast: &'a Cast,
    pub request: &'a Request,
    pub usage: &'a Usage,
}

impl FormFields<'_> {
    pub fn form(&self, form: &'static [Param], number: usize) -> Markup {
        let is_gm = self.sight.for_the_gm().is_some();
        let shown = params(self.usage, form)
            .filter(|param| param.need != Need::Unlisted && (is_gm || !param.is_the_gms));
        html! {
            form.tool action="/tool" method="post" data-clear data-guarded {
                input type="hidden" name="verb" value=(self.usage.verb());
                input type="hidden" name="form" value=(number);
                div.controls { @for (nth, param) in shown.enumerate() { (self.control(param, &format!("form-{number}-{nth}"))) } }
                div.actions {
                    button.primary { (self.usage.title()) }
                    @if is_gm && aims_at_someone(form) { button formaction="/odds" data-slow { "Show the odds" } }
                }
            }
        }
    }

    fn control(&self, param: &Param, id: &str) -> Markup {
        let (name, label) = (param.label, param.label);
        let value = self.request.get(name).map(String::from).or_else(|| self.likeliest(param));
        let input = FormInput { id, name, value: value.as_deref().unwrap_or_default(), label };
        html! {
            @match param.takes {
                Takes::Nothing if param.need == Need::Required => {},
                Takes::Nothing => label.switch { input type="checkbox" name=(name); (label) },
                _ => div.control.wide[matches!(param.takes, Takes::Text(None | Some(List::Traits))) && param.need == Need::Required] {
                    label for=(id) { (label) } (self.input(input, param))
                },
            }
            @if let Takes::Changes(kinds) = param.takes {
                @let id = &format!("{id}-kind");
                div.control { label for=(id) { "Kind of change" } (FormInput { id, name: &kind_field(param), ..input }.menu(kinds.iter().copied())) }
            }
        }
    }

    fn input(&self, input: FormInput<'_>, param: &Param) -> Markup {
        let none = (param.need != Need::Required).then_some("").into_iter();
        let names = |list| self.sight.names(list, self.actor().map(CastMember::name));
        match param.takes {
            Takes::Number(least, most) => input.stepper(least, most),
            Takes::Changes(_) => input.stepper(-limits::MODIFIER, limits::MODIFIER),
            Takes::Word(words) => {
                input.menu(none.chain(words.iter().filter_map(|all| all.first().copied())))
            }
            Takes::Name(List::Creatures) => {
                let may_be =
                    |member: &&CastMember| member.is_own || param.label != Param::WHO.label;
                input.menu(
                    none.chain(
                        self.cast.in_order().into_iter().filter(may_be).map(CastMember::name),
                    ),
                )
            }
            Takes::Name(list) => input.menu(none.chain(names(list).iter().map(String::as_str))),
            Takes::Place | Takes::Point | Takes::Text(Some(List::Places)) => self.place(input),
            Takes::Text(Some(List::Traits)) => self.trait_field(input),
            Takes::Text(Some(list)) => {
                html! { (input.text()) (control::suggestions(names(list).iter().map(String::as_str))) }
            }
            Takes::Text(None) | Takes::Command | Takes::Nothing => input.text(),
        }
    }

    /// Draws the field for a trait to give. It suggests conditions first, and then the GM's own
    /// traits.
    fn trait_field(&self, input: FormInput<'_>) -> Markup {
        let (book, known) = (self.sight.book(), self.sight.names(List::Traits, None));
        let built_in = Catalogue::embedded(book).ok();
        let own = known
            .iter()
            .filter(|name| built_in.as_ref().is_some_and(|it| it.get(Kind::Trait, name).is_none()));
        let suggested = book.traits.conditions.iter().copied().chain(own.map(String::as_str));
        html! { (input.text()) (control::suggestions(suggested)) }
    }

    fn place(&self, input: FormInput<'_>) -> Markup {
        let places = &self.cast.field.places;
        let names = places.iter().map(|place| place.name.as_str());
        if self.cast.field.is_plane {
            return html! { (input.text()) (control::suggestions(names)) };
        }
        if places.iter().all(|place| place.offset.is_none()) {
            return input.menu(names);
        }
        html! { (input.stepper(-limits::PLACE, limits::PLACE)) (control::suggestions(names)) }
    }

    /// Returns the value that a field starts with, going by who has been tapped.
    fn likeliest(&self, param: &Param) -> Option<String> {
        let tapped = |field| self.cast.get(self.request.get(field)?);
        let is_foe = |other: &&CastMember| {
            other.card.is_up() && Some(other.side) != self.actor().map(|who| who.side)
        };
        let has_rival =
            self.usage.has_actor() || self.usage.forms.iter().copied().any(aims_at_someone);
        let likeliest = match param.takes {
            Takes::Text(Some(List::Sides)) => self.cast.live_sides().last()?.1,
            Takes::Place | Takes::Point | Takes::Text(Some(List::Places)) => {
                &self.cast.field.places.iter().rfind(|place| !place.groups.is_empty())?.name
            }
            _ if param.need != Need::Required => return None,
            Takes::Name(List::Creatures) => match param.label == Param::WHO.label {
                true if has_rival => self.actor()?.name(),
                true => tapped("target").or(tapped("who"))?.name(),
                false if self.usage.is_for_the_hurt => {
                    tapped("target").or_else(|| self.worst_hurt())?.name()
                }
                false => tapped("target").or_else(|| self.cast.fighters().find(is_foe))?.name(),
            },
            Takes::Name(List::Mounts) => {
                tapped("target").filter(|target| target.card.kind == Kind::Mount)?.name()
            }
            Takes::Number(..) => "1",
            _ => return None,
        };
        Some(likeliest.to_owned())
    }

    fn actor(&self) -> Option<&CastMember> {
        let tapped = self.request.get("who").and_then(|who| self.cast.get(who));
        tapped.filter(|who| who.is_own).or_else(|| self.cast.fighters().find(|one| one.is_own))
    }

    /// Finds a mount that is out, or else the worst-hurt fighter on the actor's side.
    fn worst_hurt(&self) -> Option<&CastMember> {
        let harm =
            |member: &CastMember| member.card.details.meters.first().map_or(0, |meter| meter.value);
        let side = self.actor()?.side;
        let is_down = |member: &CastMember| member.card.kind == Kind::Mount && member.card.out;
        let is_hurt = |member: &CastMember| {
            member.card.kind == Kind::Fighter && member.side == side && harm(member) > 0
        };
        let patients = self.cast.members.iter().filter(|member| is_down(member) || is_hurt(member));
        patients.max_by_key(|member| (is_down(member), harm(member)))
    }
}
