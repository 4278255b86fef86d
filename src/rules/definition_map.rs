//! Types and weapons by name. The rules look them up at every step, so lookup must be fast.

use std::collections::BTreeMap;
use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize};

use super::identifier::Identifier;

/// A map from names, with a direct-mapped cache of nearly all of its entries.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct DefinitionMap<T> {
    definitions_by_name: BTreeMap<Identifier, T>,
    /// For each hash, the last entry whose name has it.
    #[serde(skip)]
    lookup_cache: Box<[Option<(Identifier, T)>; 256]>,
}

impl<T: Clone> DefinitionMap<T> {
    /// Returns the entry called `definition_name`, which must exist.
    #[inline(always)]
    pub fn get_definition(&self, definition_name: &Identifier) -> &T {
        match &self.lookup_cache[usize::from(definition_name.compute_hash())] {
            Some((cached_name, definition)) if cached_name == definition_name => definition,
            _ => self.get_uncached_definition(definition_name),
        }
    }

    #[cold]
    fn get_uncached_definition(&self, definition_name: &Identifier) -> &T {
        &self.definitions_by_name[definition_name]
    }

    pub fn insert(&mut self, definition_name: Identifier, definition: T) {
        self.lookup_cache[usize::from(definition_name.compute_hash())] =
            Some((definition_name, definition.clone()));
        self.definitions_by_name.insert(definition_name, definition);
    }
}

impl<T> Default for DefinitionMap<T> {
    fn default() -> Self {
        Self { definitions_by_name: BTreeMap::new(), lookup_cache: Box::new([const { None }; 256]) }
    }
}

impl<'de, T: Clone + Deserialize<'de>> Deserialize<'de> for DefinitionMap<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (definitions_by_name, mut definition_map) =
            (BTreeMap::deserialize(deserializer)?, Self::default());
        definitions_by_name.into_iter().for_each(|(definition_name, definition)| {
            definition_map.insert(definition_name, definition)
        });
        Ok(definition_map)
    }
}

impl<T> Deref for DefinitionMap<T> {
    type Target = BTreeMap<Identifier, T>;

    fn deref(&self) -> &Self::Target {
        &self.definitions_by_name
    }
}
