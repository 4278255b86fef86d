//! Enums whose variants are chosen by name in orders and scenarios.

/// An enum whose variants people choose by name.
pub trait Keyword: Copy + 'static {
    /// A noun phrase for diagnostics, such as "a direction".
    const NOUN_PHRASE: &'static str;
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|keyword| keyword.name() == name)
    }

    fn list_names() -> Vec<&'static str> {
        Self::ALL.iter().map(|keyword| keyword.name()).collect()
    }
}

/// Declares a [`Keyword`] enum that is stored under the names that people type. The first variant
/// is the default.
macro_rules! keywords {
    ($(#[$attribute:meta])* $name:ident, $description:literal {
        $(#[$first_attribute:meta])* $first:ident = $first_keyword:literal
        $(, $(#[$each_attribute:meta])* $each:ident = $keyword:literal)* $(,)?
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[$first_attribute])* #[default] #[serde(rename = $first_keyword)] $first,
            $($(#[$each_attribute])* #[serde(rename = $keyword)] $each,)*
        }

        impl $crate::input::Keyword for $name {
            const NOUN_PHRASE: &'static str = $description;
            const ALL: &'static [Self] = &[Self::$first, $(Self::$each),*];

            fn name(self) -> &'static str {
                match self {
                    Self::$first => $first_keyword,
                    $(Self::$each => $keyword,)*
                }
            }
        }
    };
}
pub(crate) use keywords;
