// Signing in with a password, or choosing one with an invitation, which is the part of the address after "#".

const [invitation, invited] = location.hash.slice(1).split(":").map(decodeURIComponent);
if (invitation) {
  fill(byId("title"), "Welcome");
  fill(byId("about"), "Your team will see your name on each decision. Choose a password of at least 10 characters.");
  fill(byId("go"), "Set my password and sign in");
  Object.assign(byId("password"), { autocomplete: "new-password", minLength: 10 });
  if (invited) Object.assign(byId("name"), { value: invited, readOnly: true });
}
byId(invited ? "password" : "name").focus();
onhashchange = () => location.reload();

byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  request("sign-in", { name: byId("name").value, password: byId("password").value, invitation }).then(
    () => location.replace("."),
    (error) => fill(byId("problem"), error.message, invitation && [" ", Object.assign(element("a", "", "Sign in"), { href: "sign-in" })]),
  );
};
