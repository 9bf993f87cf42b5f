// The components that any page of the site may have.
import "./connection.js";
import "./copy.js";
import "./forms.js";
import "./taps.js";
