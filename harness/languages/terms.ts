export { profileOf as termsOf } from "./profile.ts";
