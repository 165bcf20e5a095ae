//! Helpers for declaring a ruleset's `Saving::Saved`.

/// Declares a struct whose fields are left out of the file while they have their defaults.
#[macro_export]
macro_rules! sparse {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $name {
            $($(#[$field_doc])*
            #[serde(skip_serializing_if = "destrier_engine::saved::is_default")]
            $field: $type,)+
        }
    };
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Reads a field that may be absent. Returns `None` only if it is present and can't be read.
pub fn optional<T, U>(saved: Option<T>, read: impl FnOnce(T) -> Option<U>) -> Option<Option<U>> {
    saved.map_or(Some(None), |saved| read(saved).map(Some))
}
