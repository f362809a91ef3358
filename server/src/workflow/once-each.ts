/** Makes a value on first use with each object, and keeps it for as long as that object lives. */
export function onceEach<Owner extends object, T extends object>(make: (owner: Owner) => T): (owner: Owner) => T {
  const made = new WeakMap<Owner, T>();
  return (owner) => {
    let value = made.get(owner);
    if (!value) made.set(owner, (value = make(owner)));
    return value;
  };
}
